"""Provisions for the tests of wording and the oracle. The Korean ones are from law.go.kr; the English are made up."""

CIVIL_388 = (
    "채무자는 다음 각호의 경우에는 기한의 이익을 주장하지 못한다.\n"
    "  1. 채무자가 담보를 손상, 감소 또는 멸실하게 한 때\n"
    "  2. 채무자가 담보제공의 의무를 이행하지 아니한 때"
)
RULE_390 = "채무자가 채무의 내용에 좇은 이행을 하지 아니한 때에는 채권자는 손해배상을 청구할 수 있다."
PROVISO_390 = "그러나 채무자의 고의나 과실없이 이행할 수 없게 된 때에는 그러하지 아니하다."
CIVIL_390 = f"{RULE_390} {PROVISO_390}"
CIVIL_393 = (
    "제393조(손해배상의 범위) ① 채무불이행으로 인한 손해배상은 통상의 손해를 그 한도로 한다.\n"
    "② 특별한 사정으로 인한 손해는 채무자가 그 사정을 알았거나 알 수 있었을 때에 한하여 배상의 책임이 있다."
)
CIVIL_396 = (
    "채무불이행에 관하여 채권자에게 과실이 있는 때에는 법원은 손해배상의 책임 및 그 금액을 정함에 이를 참작하여야 한다."
)
CIVIL_398_2 = "손해배상의 예정액이 부당히 과다한 경우에는 법원은 적당히 감액할 수 있다."
CIVIL_398_4 = "위약금의 약정은 손해배상액의 예정으로 추정한다."
CIVIL_551 = "계약의 해지 또는 해제는 손해배상의 청구에 영향을 미치지 아니한다."
CIVIL_681 = "수임인은 위임의 본지에 따라 선량한 관리자의 주의로써 위임사무를 처리하여야 한다."
CIVIL_766_1 = (
    "불법행위로 인한 손해배상의 청구권은 피해자나 그 법정대리인이 그 손해 및 가해자를 안 날로부터 "
    "3년간 이를 행사하지 아니하면 시효로 인하여 소멸한다."
)
LEASE_RULE = "The landlord shall return the security deposit within 30 days"
LEASE = f"{LEASE_RULE}, unless the tenant has abandoned the premises."


def sources(*texts):
    return [{"id": f"s{number}", "text": text} for number, text in enumerate(texts, 1)]


def forced(quote, explanation="이 조항이 적용됩니다.", source="s1"):
    return {"explanation": explanation, "legal_clause_exact_quote": quote, "reference_doc_id": source}
