format: 1
name: {en: Timebomb, ko: 폭탄 해체}
source: NCPC 2013
limits:
  time_limit: 1
  memory: 128
generate:
  - {name: secret/random, args: "{seed}", count: 6}
  - {name: secret/random-longest, args: "{seed} 8", count: 4}
