/* What the watched form of a game adds to effects.h: news for `r->watcher`. See watched.py.

   The operands of an effect are plain names, so it does no harm to read them twice. */

#define TELL(news, a, b) (r->watcher ? r->tell(r->watcher, g, news, a, b) : (void)0)
#define SEEN(card) TELL(NEWS_SEEN, card, g->flags[card] & UP ? ALL_SEE : ZONE_SIGHT[g->where[card]] | g->flags[card] >> LOOKS)

#define put(g, card, ...) (SEEN(card), put(g, card, __VA_ARGS__), SEEN(card))
#define draw(g, card, ...) (SEEN(card), draw(g, card, __VA_ARGS__), SEEN(card))
#define arrive(g, card, ...) (SEEN(card), arrive(g, card, __VA_ARGS__), SEEN(card))
#define swap(g, first, second) (swap(g, first, second), SEEN(first), SEEN(second))
#define turn(g, card, up) (turn(g, card, up), SEEN(card))
#define look(g, card, seat) (look(g, card, seat), SEEN(card))
#define shuffle(g, zone) (shuffle(g, zone), TELL(NEWS_MIXED, zone, 1))
#define rotate(g, zone, count) (rotate(g, zone, count), TELL(NEWS_MIXED, zone, 0))
#define sort(g, zone, ...) (sort(g, zone, __VA_ARGS__), TELL(NEWS_MIXED, zone, 0))
#define settle(g, zone, slot) ({ number drawn_ = settle(g, zone, slot); if (drawn_ != NONE) SEEN(drawn_); drawn_; })

#define show(g, card, seats) TELL(NEWS_SEEN, card, seats)
#define mix(g, card, reach) (reach >= MIXES_AT[g->where[card]] ? TELL(NEWS_MIXED, g->where[card], 0) : (void)0)
#define unfit(g) TELL(NEWS_UNFIT, 0, 0)
#define fit(g, card) TELL(NEWS_FIT, card, 0)
#define learn(g, card) TELL(NEWS_LEARN, card, 0)
#define lacks(g, zone) TELL(NEWS_LACKS, zone, 0)
