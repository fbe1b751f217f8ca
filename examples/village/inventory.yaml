# Moving goods and gold. Whoever has a "bag" and "gold" can be either side. Use these in an
# exchange's "do": it fails as a whole if a bag is full, or lacks the goods, or the gold is short.
library: inventory

actions:
  give(who, item, count):
    - require: item != none
    - set:
        who.bag[item]: who.bag[item] + count

  take(who, item, count):
    - require: who.bag[item] >= count
    - set:
        who.bag[item]: who.bag[item] - count
    - erase: held, left in who.bag where left == 0

  sale(seller, buyer, item, count, price):
    - take: { who: seller, item: item, count: count }
    - give: { who: buyer, item: item, count: count }
    - set: { buyer.gold: buyer.gold - price, seller.gold: seller.gold + price }
