# What follows a question when the profile lets the model analyse before it answers.
analyse:
  ko: >-
    아직 JSON으로 답하지 마십시오. 먼저 이 질문에 대한 검토 의견을 한국어 서너 문장으로 쓰십시오.
    근거가 되는 번호를 밝히고, 제목이나 목록 없이 줄글로 쓰십시오.
  en: >-
    Do not answer in JSON yet. First analyse this question in three or four English sentences.
    Name the numbers that you rely on, and write plain prose with no headings or lists.
answer:
  ko: |-
    앞서 작성한 검토 의견은 다음과 같습니다.
    > {analysis}

    이 검토 의견에 따라 이제 JSON으로만 답하십시오.
  en: |-
    This is the analysis that you wrote:
    > {analysis}

    Following it, now answer in JSON only.
