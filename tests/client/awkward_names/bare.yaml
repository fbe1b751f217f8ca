behaviour: bare
states:
  Idle:
