behaviour: watcher
variables: { order_of_deaths: int, last: entity }
senses: { target: { sight: { notices: statue, range: 10 } } }
events: { died: { number: int } }
do: { face: { target: target.position, turn_rate: 7 } }
transitions:
  - event: died
    run: { set: { last: event.sender, order_of_deaths: (31 * order_of_deaths + event.number) % 1000003 } }
