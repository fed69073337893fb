format: 1
name: {en: Restore the Formulas, ko: 수식 복원하기}
source: Programmers 340210
limits:
  time_limit: 2
  memory: 256
function: solution(expressions []string) []string
generate:
  - {name: secret/random, args: "{seed}", count: 6}
  - {name: secret/random-longest, args: "{seed} 100", count: 2}
