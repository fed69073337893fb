format: 1
name: {en: Cipher, ko: 암호}
source: Inflearn, "암호"
limits:
  time_limit: 1
  memory: 256
generate:
  - {name: secret/random, args: "{seed}", count: 4}
  - {name: secret/random-longest, args: "{seed} 10", count: 4}
