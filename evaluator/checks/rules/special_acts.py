"""Special Acts (특별법) that take the place of a general rule, and the signs that a matter falls under them."""

import re
from typing import NamedTuple

from evaluator.core.types import Text


class SpecialAct(NamedTuple):
    law: str
    articles: str
    """Those of the general law that it displaces."""
    special_law: str
    special_article: str
    signs: str
    """A regex for words of the opinion which suggest that it applies."""
    scope: Text

    def applies_to(self, law: str, article: str, opinion: str) -> bool:
        return law == self.law and article in self.articles.split() and re.search(self.signs, opinion) is not None


_HOME = r"주택\s?임[대차]|주거용|(?:아파트|주택|빌라|원룸)[^.\n]{0,30}(?:임차|임대|전세|월세)"
_SHOP = r"(?:상가|점포|매장|영업용)[^.\n]{0,30}(?:임차|임대)"
_TRADE = r"상행위|상인|물품\s?대금|납품|(?:주식회사|귀사)[^.\n]{0,40}(?:공급|도급|대여|매도|매수)"
_HOMES = Text(ko="주거용 건물의 임대차", en="leases of homes")
_SHOPS = Text(ko="상가건물의 임대차", en="leases of commercial buildings")
_COMMERCE = Text(ko="상행위로 생긴 채권", en="claims from commercial acts")
_EMPLOYEES = Text(ko="근로관계", en="employment")

SPECIAL_ACTS = (
    SpecialAct("민법", "635 636 639", "주택임대차보호법", "6", _HOME, _HOMES),
    SpecialAct("민법", "621", "주택임대차보호법", "3", _HOME, _HOMES),
    SpecialAct("민법", "628", "주택임대차보호법", "7", _HOME, _HOMES),
    SpecialAct("민법", "635 636 639", "상가건물 임대차보호법", "10", _SHOP, _SHOPS),
    SpecialAct("민법", "621", "상가건물 임대차보호법", "3", _SHOP, _SHOPS),
    SpecialAct("민법", "628", "상가건물 임대차보호법", "11", _SHOP, _SHOPS),
    SpecialAct("민법", "640", "상가건물 임대차보호법", "10의8", _SHOP, _SHOPS),
    SpecialAct("민법", "658 660 661", "근로기준법", "23", "해고", _EMPLOYEES),
    SpecialAct("민법", "162 163 164", "근로기준법", "49", r"임금\s?채권|체불|미지급\s?임금", _EMPLOYEES),
    SpecialAct("민법", "398", "근로기준법", "20", r"근로\s?계약", _EMPLOYEES),
    SpecialAct("민법", "162", "상법", "64", _TRADE, _COMMERCE),
    SpecialAct("민법", "379", "상법", "54", _TRADE, _COMMERCE),
    SpecialAct("민법", "580 581 582", "상법", "69", _TRADE, Text(ko="상인 간의 매매", en="sales between merchants")),
    *(
        SpecialAct(
            law,
            articles,
            "소송촉진 등에 관한 특례법",
            "3",
            r"소장\s?(?:부본\s?)?[이의]?\s?송달|지연손해금[^.\n]{0,40}(?:소송|소를\s?제기)",
            Text(ko="소장 송달 뒤의 지연손해금", en="interest after a complaint is served"),
        )
        for law, articles in (("민법", "379 397"), ("상법", "54"))
    ),
    SpecialAct(
        "민법",
        "598 600",
        "이자제한법",
        "2",
        r"[연월]\s?\d[\d.]*\s?(?:%|할|푼)",
        Text(ko="금전대차의 이자", en="interest on loans"),
    ),
    SpecialAct(
        "민법",
        "398",
        "약관의 규제에 관한 법률",
        "8",
        r"약관",
        Text(ko="약관으로 정한 배상액", en="damages in standard terms"),
    ),
    SpecialAct(
        "민법",
        "750 756 758",
        "국가배상법",
        "2",
        r"공무원[^.\n]{0,30}(?:과실|위법|직무)",
        Text(ko="공무원의 직무행위", en="acts of public officials"),
    ),
    SpecialAct(
        "민법",
        "750 756",
        "자동차손해배상 보장법",
        "3",
        r"(?:교통|자동차|차량)\s?사고[^\n]{0,80}(?:사망|부상|상해|다[쳤치친])",
        Text(ko="자동차 운행으로 인한 사상", en="death or injury by a motor vehicle"),
    ),
    SpecialAct(
        "민법",
        "750",
        "제조물 책임법",
        "3",
        r"(?:제품|제조물)의?\s?결함",
        Text(ko="제조물의 결함", en="defective products"),
    ),
    SpecialAct(
        "민법",
        "750 751",
        "개인정보 보호법",
        "39",
        r"개인정보[^.\n]{0,20}유출",
        Text(ko="개인정보 침해", en="breaches of personal data"),
    ),
    SpecialAct(
        "민법",
        "667 670 671",
        "집합건물의 소유 및 관리에 관한 법률",
        "9",
        r"수분양자|구분소유자|입주자대표",
        Text(ko="집합건물의 하자", en="defects in condominiums"),
    ),
    SpecialAct(
        "민법",
        "607 608",
        "가등기담보 등에 관한 법률",
        "4",
        r"가등기|양도담보",
        Text(ko="가등기담보와 양도담보", en="security by provisional registration or transfer"),
    ),
    SpecialAct(
        "형법",
        "347 350 355 356",
        "특정경제범죄 가중처벌 등에 관한 법률",
        "3",
        r"(?<![\d.,])(?:[5-9]|\d{2,})\s?억",
        Text(ko="이득액이 5억 원 이상인 재산범죄", en="property offences with a gain of 500 million won or more"),
    ),
    SpecialAct(
        "형법",
        "268",
        "교통사고처리 특례법",
        "3",
        r"교통\s?사고",
        Text(ko="교통사고", en="traffic accidents"),
    ),
    SpecialAct(
        "형법",
        "307 309",
        "정보통신망 이용촉진 및 정보보호 등에 관한 법률",
        "70",
        r"인터넷|게시판|SNS|블로그|댓글|유튜브",
        Text(ko="정보통신망을 통한 명예훼손", en="defamation online"),
    ),
)
