game: bank
events:
  deposit: { coins: int }
  receipt: { balance: int }
kinds: { miner: miner.yaml }
spawn: { kind: miner }
