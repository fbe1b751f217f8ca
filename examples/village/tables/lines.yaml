# What is in { } is worked out where the line is used, by format().
no_deal: { text: "No deal: the other side is too far off, or gold, goods or room in a bag is lacking." }
cannot_use: { text: You cannot use that now. }
cannot_cast: { text: "{event.ability.name} is not ready, or you lack the mana." }
dead: { text: You have fallen. }
offer: { text: "{offer.from.name} offers {offer.count} × {offer.item.name} for {offer.price} gold. Accept?" }
shop: { text: "Have a look, {event.sender.name}. {bargain.name} is only {bargain.price} gold." }
not_yet: { text: "I need {quest.count} × {quest.wants.name}, and you have {hero.bag[quest.wants]}. Leave room in your bag, too." }
no_quest: { text: "All is well in the village, {hero.name}, thanks to you." }
