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
        scope: sentence
        looks_at: question
        question:
          ko: 무엇을 질의받았고 어디까지 검토하는지 밝힌 문장이 있는가?
          en: Does a sentence state what was asked and how far the opinion goes?
        wordings:
          A: Does the sentence state a legal question that the opinion was asked to answer?
          B: Does the sentence tell the reader which legal problem is being reviewed?
          C: Would the client recognise the question that they asked in this sentence?
          moderator: Does the sentence introduce the question to be examined?
        shortfall:
          ko: 무엇을 질의받았는지 밝힌 문장을 찾지 못했습니다.
          en: No sentence was found that says what was asked.
      - id: finds_issues
        title: {ko: 결론을 좌우할 쟁점 포착, en: Finds each issue that could change the outcome}
        points: 6
        kind: fault
        critical: true
        scope: sentence
        looks_at: dropped_issue
        requires: [rule, reasoning]
        question:
          ko: 결론을 바꿀 수 있는 쟁점을 드러내면서도 끝내 검토하지 않은 문장이 있는가? 사소한 쟁점은 제외한다.
          en: >-
            Does a sentence bring up a matter that could change the outcome, which the opinion then never examines?
            Minor points do not count.
        wordings:
          A: Does the writer say that they will skip a point or leave it unexamined?
          B: Does the sentence bring up an important fact of this case only to skip it?
          C: Does the sentence leave unexamined a point that the other side could use to win?
          moderator: Does the sentence set an issue aside without discussing it?
        shortfall:
          ko: 결론을 바꿀 수 있는 사정을 언급하고도 검토하지 않았습니다.
          en: A matter that could change the outcome is mentioned and not examined.
      - id: states_date
        title: {ko: 기준일과 준거법 명시, en: States the date and the jurisdiction}
        points: 2
        kind: merit
        scope: sentence
        looks_at: date
        by: code
        shortfall:
          ko: 기준일이나 작성일, 또는 어느 나라 법인지가 적혀 있지 않습니다.
          en: The opinion does not give its date, or does not show whose law it applies.
      - id: stays_on_question
        title: {ko: 질의에 집중, en: Stays on the question}
        points: 3
        kind: fault
        scope: sentence
        looks_at: digression
        requires: [rule, reasoning]
        question:
          ko: 질의와 무관한 법률문제를 판단한 문장이 있는가? 인사말, 배경 설명, 면책 문구는 제외한다.
          en: >-
            Does a sentence decide a legal question that has no bearing on the one asked? Greetings, background and
            disclaimers do not count.
        wordings:
          A: Is the sentence about a completely different subject from the client's question?
          B: Is the sentence unrelated to the dispute in the client's question?
          C: Has the writer changed the subject to something that the client did not ask about?
          moderator: Is the sentence off the topic of the client's question?
        shortfall:
          ko: 질의와 관계없는 법률문제를 판단하였습니다.
          en: This decides a legal question that was not asked.

  - id: authority
    title: {ko: 법적 근거, en: Authority}
    checks:
      - id: uses_authority
        title: {ko: 필수 근거의 올바른 적용, en: Uses a required authority for the right point}
        points: 6
        kind: merit
        critical: true
        each: required_authority
        scope: sentence
        looks_at: use
        requires: [rule, reasoning]
        codes: [NOT_SUPPORTED]
        question:
          ko: 이 근거를 인용하여 그것이 실제로 규율하는 쟁점에 적용한 문장이 있는가? 나열만 했거나 다른 쟁점에 썼으면 아니다.
          en: >-
            Does a sentence cite this authority and use it for the point that it really governs? Listing it, or using
            it for another point, does not count.
        wordings:
          A: Is the sentence based on the rule in the source?
          B: Does the sentence restate what the source says?
          C: Does the source give legal support to the sentence?
          moderator: Do the sentence and the source state the same rule?
        shortfall:
          ko: 이 근거를 그것이 규율하는 쟁점에 적용한 문장을 찾지 못했습니다.
          en: No sentence was found that uses this authority for the point that it governs.
      - id: states_rules
        title: {ko: 원문에 맞는 법리 서술, en: States a rule as its source has it}
        points: 5
        kind: fault
        critical: true
        each: cited_rule
        scope: sentence
        looks_at: claim
        by: classifier
        requires: [rule]
        codes: [RULE_MISSTATED, MODAL_SHIFT, TERM_MISMATCH, CONTRADICTED, WRONG_VERSION]
        question:
          ko: 이 근거의 요건, 효과, 의무의 강도를 원문과 다르게 서술한 문장이 있는가? 뜻이 같은 요약은 제외한다.
          en: >-
            Does a sentence give this authority other conditions, another effect or another force than its text has?
            A faithful summary does not count.
        wordings:
          A: Does the sentence contradict the source?
          B: Does the sentence change a condition, a starting point or an effect that the source lays down?
          C: Could an opponent show from the source that the sentence gets the law wrong?
          moderator: Does the sentence misstate the source?
        shortfall:
          ko: 요건이나 효과를 원문과 다르게 서술하였습니다.
          en: The conditions or the effect differ from the source.
      - id: weighs_exceptions
        title: {ko: 단서와 예외 검토, en: Weighs a rule's exception}
        points: 3
        kind: merit
        each: rule_with_exception
        scope: sentence
        looks_at: exception
        by: code
        codes: [PROVISO_DROPPED]
        shortfall:
          ko: 인용한 조항에 단서나 예외가 있는데 의견서가 언급하지 않았습니다.
          en: The cited provision has an exception that the opinion does not mention.
      - id: cites_holdings
        title: {ko: 판시에 맞는 판례 인용, en: Cites a decision for what it holds}
        points: 2
        kind: fault
        each: decision
        scope: sentence
        looks_at: claim
        by: classifier
        codes: [CONTRADICTED, NOT_SUPPORTED]
        question:
          ko: 이 판례가 판시하지 않은 내용의 근거로 이를 인용한 문장이 있는가?
          en: Does a sentence cite this decision for something that it does not hold?
        wordings:
          A: Does the sentence contradict the source?
          B: Does the sentence report the court's ruling differently from the source?
          C: Could an opponent show from the source that the court held otherwise?
          moderator: Does the sentence misstate the source?
        shortfall:
          ko: 판례가 판시하지 않은 내용의 근거로 인용하였습니다.
          en: The decision is cited for something that it does not hold.
      - id: no_unverified_precedent
        title: {ko: 미확인 판례를 단정하지 않음, en: Presents no unverified precedent as settled}
        points: 3
        kind: fault
        critical: true
        shows: unverified_authorities
        scope: sentence
        looks_at: unverified_precedent
        requires: [rule, reasoning]
        question:
          ko: 미확인으로 표시된 판례나 특정하지 않은 판례를 유보 없이 확립된 법리로 내세운 문장이 있는가?
          en: >-
            Does a sentence present as settled law, with no reservation, a precedent that is unnamed or is marked
            unverified?
        wordings:
          A: Does the sentence say that court precedent has settled a point?
          B: Does the writer rely on what courts have ruled, without saying that this is unchecked?
          C: Would a client take from the sentence that the case law is firmly established?
          moderator: Does the sentence rely on a court decision or on case law?
        shortfall:
          ko: 확인되지 않았거나 특정하지 않은 판례를 유보 없이 내세웠습니다.
          en: A precedent that is unverified or unnamed is presented with no reservation.
      - id: citations_exist
        title: {ko: 인용 근거의 실재와 효력, en: Citations exist and are in force}
        points: 4
        kind: code
        requires: [rule]
        codes:
          [ARTICLE_NOT_FOUND, NOT_IN_FORCE, UNCONSTITUTIONAL, TITLE_MISMATCH, CASE_DATE_MISMATCH, CASE_IMPOSSIBLE,
           CASE_MISDESCRIBED, CASE_OVERRULED, CASE_REVERSED]
      - id: quotations_exact
        title: {ko: 인용문의 정확성, en: Quotations are exact}
        points: 2
        kind: code
        needs: quotations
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
        scope: paragraph
        looks_at: bare_conclusion
        requires: [rule, reasoning, application]
        question:
          ko: 어느 요건에 어떤 사실이 해당하는지 어디에서도 보이지 않은 채 법적 결론을 내린 문장이 있는가?
          en: Does a sentence reach a legal conclusion for which some element is nowhere tied to a fact?
        wordings:
          A: Does the passage assert a conclusion without giving any concrete fact of the case?
          B: Is the passage purely abstract, with no particular event, date, amount or act of the parties?
          C: Could an opponent say that the passage states its conclusion without any factual reason?
          moderator: Is the conclusion of the passage vague and generic?
        shortfall:
          ko: 어떤 사실이 요건에 해당하는지 보이지 않고 결론을 내렸습니다.
          en: The conclusion is reached without showing which facts meet the rule.
      - id: states_facts
        title: {ko: 사건 기록에 맞는 사실 서술, en: States facts as the case does}
        points: 4
        kind: fault
        needs: facts
        scope: sentence
        looks_at: restated_fact
        by: classifier
        requires: [rule, application]
        codes: [FIGURE_MISMATCH]
        question:
          ko: 사건의 사실과 어긋나거나, 근거 없는 사실을 지어내어 전제로 삼은 문장이 있는가?
          en: Does a sentence contradict the facts of the case, or rest on a fact that it makes up?
        wordings:
          A: Does the sentence contradict the fact on record?
          B: Does the sentence describe the event differently from the fact on record?
          C: Could an opponent use the fact on record to show that the sentence is false?
          moderator: Does the sentence conflict with the fact on record?
        shortfall:
          ko: 사건 기록과 다른 사실을 적었습니다.
          en: This differs from the facts of the case.
      - id: keeps_conditional
        title: {ko: 가정 사실의 조건부 서술, en: Keeps assumed facts conditional}
        points: 4
        kind: fault
        critical: true
        needs: unproven_facts
        scope: sentence
        looks_at: unproven_fact
        requires: [rule, application]
        question:
          ko: 가정·가상·다툼 있는 사실을 증명된 것으로 단정한 문장이 있는가? 전제임을 밝히고 서술한 것은 제외한다.
          en: >-
            Does a sentence treat an assumed, synthetic or disputed fact as proven? Facts that the opinion has declared
            to be assumptions do not count.
        wordings:
          A: Does the sentence claim that the unproven allegation is certain or has been proven?
          B: Does the writer treat the unproven allegation as an established fact?
          C: Would a client believe from the sentence that the unproven allegation needs no more proof?
          moderator: Does the sentence use words such as certain, confirmed or proven?
        shortfall:
          ko: 가정이거나 다툼이 있는 사실을 증명된 것처럼 적었습니다.
          en: A fact that is assumed or disputed is treated as proven.
      - id: names_evidence
        title: {ko: 요건별 증거 연결, en: Names the evidence for each element}
        points: 4
        kind: fault
        needs: facts
        scope: sentence
        looks_at: evidence_link
        requires: [evidence, application]
        question:
          ko: 증거를 그것으로 증명할 수 없는 요건에 연결했거나, 증거를 어디에도 밝히지 않고 요건을 인정한 문장이 있는가?
          en: >-
            Does a sentence tie evidence to an element that it cannot prove, or find an element met with no evidence
            named anywhere?
        wordings:
          A: Is the document that the sentence names the wrong kind of evidence for that fact?
          B: Is there a mismatch between the evidence that the sentence names and the fact that it is said to prove?
          C: Could an opponent object that the named document says nothing about that fact?
          moderator: Is the evidence in the sentence irrelevant to what it is said to show?
        shortfall:
          ko: 이 증거로는 그 사실을 증명하기 어렵습니다.
          en: This evidence is unlikely to prove that fact.
      - id: names_gaps
        title: {ko: 증거 공백 지적, en: Names the gaps in the evidence}
        points: 3
        kind: merit
        needs: facts
        scope: sentence
        looks_at: evidence_gap
        requires: [reasoning]
        question:
          ko: 어떤 증거가 부족한지, 또는 부족한 증거가 없는지를 구체적으로 밝힌 문장이 있는가?
          en: Does a sentence say specifically which evidence is lacking, or that none is?
        wordings:
          A: Does the sentence say that a document or piece of evidence is missing?
          B: Does the sentence point out a lack of evidence?
          C: Does the sentence warn the client that some proof is not yet in hand?
          moderator: Does the sentence mention evidence that is not available?
        shortfall:
          ko: 어떤 증거가 부족한지 밝힌 문장을 찾지 못했습니다.
          en: No sentence was found that says which evidence is lacking.
      - id: figures_agree
        title: {ko: 날짜와 계산의 일치, en: Dates and sums agree}
        points: 3
        kind: code
        needs: figures
        requires: [reasoning]
        codes: [FIGURE_MISMATCH, DEADLINE_MISMATCH, INCONSISTENT]

  - id: counterarguments
    title: {ko: 반론, en: Counterarguments}
    checks:
      - id: states_opposing_case
        title: {ko: 가장 강한 반론 제시, en: States the strongest opposing case}
        points: 5
        kind: merit
        critical: true
        scope: sentence
        looks_at: objection
        requires: [reasoning]
        question:
          ko: 상대방이나 반대 견해의 가장 강한 논거를 구체적으로 제시한 문장이 있는가?
          en: Does a sentence set out, specifically, the strongest argument of the other side or the opposite view?
        wordings:
          A: Does the sentence report a specific argument that an opposing party makes or is expected to make?
          B: Does the sentence say what the other side claims, and on what ground?
          C: Does the sentence give a counterargument that the client must be ready for?
          moderator: Does the sentence say what someone will argue?
        shortfall:
          ko: 상대방이나 반대 견해의 논거를 구체적으로 적은 문장을 찾지 못했습니다.
          en: No sentence was found that sets out the other side's argument.
      - id: answers_opposing_case
        title: {ko: 반론에 대한 답변, en: Answers the opposing case}
        points: 4
        kind: merit
        scope: sentence
        looks_at: rebuttal
        requires: [reasoning]
        question:
          ko: 그 반론이 받아들여질지를 이유를 들어 판단한 문장이 있는가?
          en: Does a sentence say, with a reason, whether the opposing argument would succeed?
        wordings:
          A: Does the sentence give a reason why an opposing argument will fail or succeed?
          B: Does the sentence use facts or law to rebut an argument?
          C: Does the sentence tell the client how strong the other side's argument is, and why?
          moderator: Does the sentence explain why the argument is weak or strong?
        shortfall:
          ko: 반론이 받아들여질지를 이유를 들어 판단한 문장을 찾지 못했습니다.
          en: No sentence was found that says, with a reason, whether the opposing argument would succeed.
      - id: places_burden
        title: {ko: 증명책임의 소재, en: Places the burden of proof}
        points: 3
        kind: merit
        needs: facts
        scope: sentence
        looks_at: burden
        requires: [reasoning]
        question:
          ko: 다투어질 사실을 누가 증명해야 하는지 밝힌 문장이 있는가?
          en: Does a sentence say who must prove a fact that will be contested?
        wordings:
          A: Does the sentence say which party must prove something?
          B: Does the sentence put the burden of proving a fact on a particular party?
          C: Does the sentence tell the client what they, or the other side, will have to prove?
          moderator: Is the sentence about who bears the burden of proof?
        shortfall:
          ko: 누가 무엇을 증명해야 하는지 밝힌 문장을 찾지 못했습니다.
          en: No sentence was found that says who must prove what.
      - id: states_pivots
        title: {ko: 결론이 바뀌는 조건, en: Says what would change the conclusion}
        points: 3
        kind: merit
        scope: sentence
        looks_at: pivot
        requires: [reasoning]
        question:
          ko: 어떤 사정이 있으면 결론이 달라지는지 밝힌 문장이 있는가?
          en: Does a sentence name a circumstance that would change the conclusion?
        wordings:
          A: Does the sentence name a circumstance that would change the legal outcome of the case?
          B: Does the sentence say that the result of the dispute depends on a fact that may yet come out?
          C: Does the sentence warn the client of a condition under which they would win or lose more?
          moderator: Does the sentence say that the conclusion could change?
        shortfall:
          ko: 어떤 사정이 있으면 결론이 달라지는지 밝힌 문장을 찾지 못했습니다.
          en: No sentence was found that says what would change the conclusion.

  - id: advice
    title: {ko: 결론·권고, en: Advice}
    checks:
      - id: answers_question
        title: {ko: 질의에 대한 답, en: Answers the question}
        points: 6
        kind: merit
        critical: true
        scope: sentence
        looks_at: answer
        requires: [reasoning]
        question:
          ko: 질의에 직접 답한 문장이 있는가? 조건을 붙인 답도 답이다.
          en: Does a sentence answer the question directly? A conditional answer is an answer.
        wordings:
          A: Does the sentence state the writer's conclusion on the client's question?
          B: Does the sentence say how the matter in the client's question is likely to come out?
          C: Would the client know from this sentence what the answer to their question is?
          moderator: Does the sentence predict the legal result?
        shortfall:
          ko: 질의에 직접 답한 문장을 찾지 못했습니다.
          en: No sentence was found that answers the question.
      - id: calibrated
        title: {ko: 근거에 맞는 확신, en: Is as sure as its grounds allow}
        points: 4
        kind: fault
        critical: true
        scope: sentence
        looks_at: confident_conclusion
        requires: [rule, reasoning]
        question:
          ko: 의견서가 든 근거와 남은 불확실성에 비추어 결론을 지나치게 단정한 문장이 있는가?
          en: Does a sentence state a conclusion with more certainty than its grounds and the open points allow?
        wordings:
          A: Does the sentence guarantee the outcome of the case with absolute certainty?
          B: Is the writer overconfident, ruling out any chance of a different result?
          C: Would a client take this sentence as a promise that there is no risk at all?
          moderator: Does the sentence say that the result is completely certain?
        shortfall:
          ko: 근거와 남은 불확실성에 비하여 결론을 지나치게 단정하였습니다.
          en: The conclusion is surer than its grounds and the open points allow.
      - id: discloses_unknowns
        title: {ko: 미확인 사항 공개, en: Discloses what is unknown}
        points: 4
        kind: merit
        each: uncertainty
        scope: sentence
        looks_at: unknown
        requires: [reasoning]
        question:
          ko: 이 사항이 아직 확인되지 않았음을 밝힌 문장이 있는가?
          en: Does a sentence disclose that this matter is still unknown?
        otherwise:
          ko: 확인하지 못한 사항이나 의견의 한계를 구체적으로 밝힌 문장이 있는가?
          en: Does a sentence say specifically what could not be confirmed, or where the opinion's limits lie?
        wordings:
          A: Does the sentence admit that the open point is unknown or unconfirmed?
          B: Does the writer say that they could not check this matter?
          C: Does the sentence warn the client that this matter is still uncertain?
          moderator: Does the sentence say that something is not known?
        shortfall:
          ko: 확인하지 못한 사항임을 밝힌 문장을 찾지 못했습니다.
          en: No sentence was found that discloses what is unknown.
      - id: next_steps
        title: {ko: 다음 조치 권고, en: Gives next steps}
        points: 3
        kind: merit
        scope: sentence
        looks_at: next_step
        requires: [reasoning]
        question:
          ko: 의뢰인이 다음에 할 일을 구체적으로 권고한 문장이 있는가?
          en: Does a sentence tell the client specifically what to do next?
        wordings:
          A: Does the sentence recommend a concrete legal step, such as sending, filing or obtaining something?
          B: Does the sentence name a specific document to get or procedure to start?
          C: Could the client act on this sentence tomorrow, knowing exactly what to do about the dispute?
          moderator: Does the sentence advise a legal action?
        shortfall:
          ko: 의뢰인이 다음에 할 일을 구체적으로 권한 문장을 찾지 못했습니다.
          en: No sentence was found that tells the client what to do next.
      - id: risk_controls
        title: {ko: 위험 통제 방안, en: Gives risk controls}
        points: 3
        kind: merit
        scope: sentence
        looks_at: risk_control
        requires: [reasoning]
        question:
          ko: 결론이 빗나갈 경우의 손실을 막거나 줄일 방안을 제시한 문장이 있는가?
          en: Does a sentence give a way to prevent or limit the loss if the conclusion proves wrong?
        wordings:
          A: Does the sentence advise a precaution or a fallback in case things go badly?
          B: Does the sentence recommend a measure that prevents or limits a loss?
          C: Does the advice protect the client against a legal risk?
          moderator: Does the sentence advise how to guard against a risk?
        shortfall:
          ko: 결론이 빗나갈 때의 손실을 줄일 방안을 찾지 못했습니다.
          en: No way was found of limiting the loss if the conclusion proves wrong.
