behaviour: miner
states:
  Digging:
    transitions:
      - { every: 1s, run: { emit: { event: deposit, to: host, with: { coins: 5 } } } }
      - { to: Retired, event: receipt, when: event.balance >= 10 }
  Retired: { final: true }
