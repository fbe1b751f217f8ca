behaviour: flag
states:
  Flying:
