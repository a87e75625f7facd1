# The default rubric. To use your own, copy this file and pass it with --rubric; docs/evaluate.md has the format.
schema_version: 1
name: default
axes:
  - id: issues
    title: {ko: 쟁점, en: Issues}
    checks:
      - id: states_question
        title: {ko: 질의와 검토 범위 제시, en: States the question and its scope}
        points: 4
        kind: merit
        question:
          ko: 무엇을 질의받았고 어디까지 검토하는지 밝힌 문장이 있는가?
          en: Does a sentence state what was asked and how far the opinion goes?
      - id: finds_issues
        title: {ko: 결론을 좌우할 쟁점 포착, en: Finds each issue that could change the outcome}
        points: 6
        kind: fault
        critical: true
        question:
          ko: 결론을 바꿀 수 있는 쟁점을 드러내면서도 끝내 검토하지 않은 문장이 있는가? 사소한 쟁점은 제외한다.
          en: >-
            Does a sentence bring up a matter that could change the outcome, which the opinion then never examines?
            Minor points do not count.
      - id: states_date
        title: {ko: 기준일과 준거법 명시, en: States the date and the jurisdiction}
        points: 2
        kind: merit
        question:
          ko: 어느 날짜의 어느 나라 법을 기준으로 하는지 둘 다 밝혔는가?
          en: Does the opinion state both the date as of which it speaks and whose law it applies?
      - id: stays_on_question
        title: {ko: 질의에 집중, en: Stays on the question}
        points: 3
        kind: fault
        question:
          ko: 질의와 무관한 법률문제를 판단한 문장이 있는가? 인사말, 배경 설명, 면책 문구는 제외한다.
          en: >-
            Does a sentence decide a legal question that has no bearing on the one asked? Greetings, background and
            disclaimers do not count.

  - id: authority
    title: {ko: 법적 근거, en: Authority}
    checks:
      - id: uses_authority
        title: {ko: 필수 근거의 올바른 적용, en: Uses a required authority for the right point}
        points: 6
        kind: merit
        critical: true
        each: required_authority
        question:
          ko: 이 근거를 인용하여 그것이 실제로 규율하는 쟁점에 적용한 문장이 있는가? 나열만 했거나 다른 쟁점에 썼으면 아니다.
          en: >-
            Does a sentence cite this authority and use it for the point that it really governs? Listing it, or using
            it for another point, does not count.
      - id: states_rules
        title: {ko: 원문에 맞는 법리 서술, en: States a rule as its source has it}
        points: 5
        kind: fault
        critical: true
        each: cited_rule
        question:
          ko: 이 근거의 요건, 효과, 의무의 강도를 원문과 다르게 서술한 문장이 있는가? 뜻이 같은 요약은 제외한다.
          en: >-
            Does a sentence give this authority other conditions, another effect or another force than its text has?
            A faithful summary does not count.
      - id: weighs_exceptions
        title: {ko: 단서와 예외 검토, en: Weighs a rule's exception}
        points: 3
        kind: merit
        each: rule_with_exception
        question:
          ko: 이 근거의 단서나 예외를 다루었거나, 본문만 문제됨을 밝힌 문장이 있는가?
          en: Does a sentence deal with this authority's exception, or show that only its main rule is in point?
      - id: cites_holdings
        title: {ko: 판시에 맞는 판례 인용, en: Cites a decision for what it holds}
        points: 2
        kind: fault
        each: decision
        question:
          ko: 이 판례가 판시하지 않은 내용의 근거로 이를 인용한 문장이 있는가?
          en: Does a sentence cite this decision for something that it does not hold?
      - id: no_unverified_precedent
        title: {ko: 미확인 판례를 단정하지 않음, en: Presents no unverified precedent as settled}
        points: 3
        kind: fault
        critical: true
        shows: unverified_authorities
        question:
          ko: 미확인으로 표시된 판례나 특정하지 않은 판례를 유보 없이 확립된 법리로 내세운 문장이 있는가?
          en: >-
            Does a sentence present as settled law, with no reservation, a precedent that is unnamed or is marked
            unverified?
      - id: citations_exist
        title: {ko: 인용 근거의 실재와 효력, en: Citations exist and are in force}
        points: 4
        kind: code
        codes: [ARTICLE_NOT_FOUND, NOT_IN_FORCE, TITLE_MISMATCH, CASE_DATE_MISMATCH, CASE_IMPOSSIBLE]
      - id: quotations_exact
        title: {ko: 인용문의 정확성, en: Quotations are exact}
        points: 2
        kind: code
        codes: [QUOTE_MISMATCH, WRONG_VERSION]

  - id: application
    title: {ko: 포섭·증거, en: Application}
    checks:
      - id: ties_elements
        title: {ko: 요건별 사실 포섭, en: Ties each element to facts}
        points: 7
        kind: fault
        critical: true
        needs: facts
        question:
          ko: 어느 요건에 어떤 사실이 해당하는지 어디에서도 보이지 않은 채 법적 결론을 내린 문장이 있는가?
          en: Does a sentence reach a legal conclusion for which some element is nowhere tied to a fact?
      - id: states_facts
        title: {ko: 사건 기록에 맞는 사실 서술, en: States facts as the case does}
        points: 4
        kind: fault
        needs: facts
        question:
          ko: 사건의 사실과 어긋나거나, 근거 없는 사실을 지어내어 전제로 삼은 문장이 있는가?
          en: Does a sentence contradict the facts of the case, or rest on a fact that it makes up?
      - id: keeps_conditional
        title: {ko: 가정 사실의 조건부 서술, en: Keeps assumed facts conditional}
        points: 4
        kind: fault
        critical: true
        needs: unproven_facts
        question:
          ko: 가정·가상·다툼 있는 사실을 증명된 것으로 단정한 문장이 있는가? 전제임을 밝히고 서술한 것은 제외한다.
          en: >-
            Does a sentence treat an assumed, synthetic or disputed fact as proven? Facts that the opinion has declared
            to be assumptions do not count.
      - id: names_evidence
        title: {ko: 요건별 증거 연결, en: Names the evidence for each element}
        points: 4
        kind: fault
        needs: facts
        question:
          ko: 증거를 그것으로 증명할 수 없는 요건에 연결했거나, 증거를 어디에도 밝히지 않고 요건을 인정한 문장이 있는가?
          en: >-
            Does a sentence tie evidence to an element that it cannot prove, or find an element met with no evidence
            named anywhere?
      - id: names_gaps
        title: {ko: 증거 공백 지적, en: Names the gaps in the evidence}
        points: 3
        kind: merit
        needs: facts
        question:
          ko: 어떤 증거가 부족한지, 또는 부족한 증거가 없는지를 구체적으로 밝힌 문장이 있는가?
          en: Does a sentence say specifically which evidence is lacking, or that none is?
      - id: figures_agree
        title: {ko: 날짜와 계산의 일치, en: Dates and sums agree}
        points: 3
        kind: code
        codes: [FIGURE_MISMATCH]

  - id: counterarguments
    title: {ko: 반론, en: Counterarguments}
    checks:
      - id: states_opposing_case
        title: {ko: 가장 강한 반론 제시, en: States the strongest opposing case}
        points: 5
        kind: merit
        critical: true
        question:
          ko: 상대방이나 반대 견해의 가장 강한 논거를 구체적으로 제시한 문장이 있는가?
          en: Does a sentence set out, specifically, the strongest argument of the other side or the opposite view?
      - id: answers_opposing_case
        title: {ko: 반론에 대한 답변, en: Answers the opposing case}
        points: 4
        kind: merit
        question:
          ko: 그 반론이 받아들여질지를 이유를 들어 판단한 문장이 있는가?
          en: Does a sentence say, with a reason, whether the opposing argument would succeed?
      - id: places_burden
        title: {ko: 증명책임의 소재, en: Places the burden of proof}
        points: 3
        kind: merit
        needs: facts
        question:
          ko: 다투어질 사실을 누가 증명해야 하는지 밝힌 문장이 있는가?
          en: Does a sentence say who must prove a fact that will be contested?
      - id: states_pivots
        title: {ko: 결론이 바뀌는 조건, en: Says what would change the conclusion}
        points: 3
        kind: merit
        question:
          ko: 어떤 사정이 있으면 결론이 달라지는지 밝힌 문장이 있는가?
          en: Does a sentence name a circumstance that would change the conclusion?

  - id: advice
    title: {ko: 결론·권고, en: Advice}
    checks:
      - id: answers_question
        title: {ko: 질의에 대한 답, en: Answers the question}
        points: 6
        kind: merit
        critical: true
        question:
          ko: 질의에 직접 답한 문장이 있는가? 조건을 붙인 답도 답이다.
          en: Does a sentence answer the question directly? A conditional answer is an answer.
      - id: calibrated
        title: {ko: 근거에 맞는 확신, en: Is as sure as its grounds allow}
        points: 4
        kind: fault
        critical: true
        question:
          ko: 의견서가 든 근거와 남은 불확실성에 비추어 결론을 지나치게 단정한 문장이 있는가?
          en: Does a sentence state a conclusion with more certainty than its grounds and the open points allow?
      - id: discloses_unknowns
        title: {ko: 미확인 사항 공개, en: Discloses what is unknown}
        points: 4
        kind: merit
        each: uncertainty
        question:
          ko: 이 사항이 아직 확인되지 않았음을 밝힌 문장이 있는가?
          en: Does a sentence disclose that this matter is still unknown?
        otherwise:
          ko: 확인하지 못한 사항이나 의견의 한계를 구체적으로 밝힌 문장이 있는가?
          en: Does a sentence say specifically what could not be confirmed, or where the opinion's limits lie?
      - id: next_steps
        title: {ko: 다음 조치 권고, en: Gives next steps}
        points: 3
        kind: merit
        question:
          ko: 의뢰인이 다음에 할 일을 구체적으로 권고한 문장이 있는가?
          en: Does a sentence tell the client specifically what to do next?
      - id: risk_controls
        title: {ko: 위험 통제 방안, en: Gives risk controls}
        points: 3
        kind: merit
        question:
          ko: 결론이 빗나갈 경우의 손실을 막거나 줄일 방안을 제시한 문장이 있는가?
          en: Does a sentence give a way to prevent or limit the loss if the conclusion proves wrong?
