/* What a seat knows of where the cards are. It follows engine/knowledge/tracking.py.

   A seat follows pieces of cardboard. It calls a piece that it knows for sure by its true number,
   so the `loose` pieces and the cards that it has not placed are the same set. */

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define WORDS ((CARDS + 63) / 64)
#define EACH_WORD for (int w = 0; w < WORDS; w++)
#define EACH_CARD(card, set)                                                                      \
    for (int word_ = 0, card; word_ < WORDS; word_++)                                             \
        for (uint64_t left_ = (set).words[word_];                                                 \
             left_ && (card = word_ * 64 + __builtin_ctzll(left_), 1); left_ &= left_ - 1)
#define TRY(call) do { int status_ = (call); if (RARELY(status_)) return status_; } while (0)

enum { NO_MEMORY = -1 };

typedef struct { uint64_t words[WORDS]; } Set;

INLINE int has(const Set *set, int card) { return set->words[card >> 6] >> (card & 63) & 1; }
INLINE void add(Set *set, int card) { set->words[card >> 6] |= 1ULL << (card & 63); }
INLINE void drop(Set *set, int card) { set->words[card >> 6] &= ~(1ULL << (card & 63)); }
INLINE void unite(Set *set, const Set *other) { EACH_WORD set->words[w] |= other->words[w]; }

INLINE Set both(const Set *a, const Set *b) {
    Set found;
    EACH_WORD found.words[w] = a->words[w] & b->words[w];
    return found;
}

INLINE int shared(const Set *a, const Set *b) {
    int count = 0;
    EACH_WORD count += __builtin_popcountll(a->words[w] & b->words[w]);
    return count;
}

INLINE int size_of(const Set *set) { return shared(set, set); }

INLINE int meet(const Set *a, const Set *b) {
    uint64_t any = 0;
    EACH_WORD any |= a->words[w] & b->words[w];
    return any != 0;
}

INLINE int same(const Set *a, const Set *b) { return !memcmp(a, b, sizeof(Set)); }

/* For each loose card, the pieces that may be it. Others may linger there, and mean nothing. */
typedef struct { Set loose, may_be[CARDS]; } Mind;

typedef struct {
    const Lens *lens;
    Set fits;
    int shuffles;
    Mind of[PLAYERS];
} Minds;

/* The piece is taken for the copy that had least freedom. Any other may stand in for that one. */
static void see(const Lens *lens, Mind *m, int piece) {
    int first = lens->first_copy[piece], best = piece, least = CARDS + 1, end = first;
    while (end < CARDS && lens->first_copy[end] == first) end++;
    for (int copy = first; end > first + 1 && copy < end; copy++) {
        if (!has(&m->loose, copy) || !has(&m->may_be[copy], piece)) continue;
        int width = shared(&m->may_be[copy], &m->loose);
        if (width < least) best = copy, least = width;
    }
    Set freed = m->may_be[best];
    m->may_be[best] = m->may_be[piece];
    for (int copy = first; copy < end; copy++)
        if (has(&m->may_be[copy], piece)) unite(&m->may_be[copy], &freed);
    drop(&m->loose, piece);
}

/* The seat loses track of which is which, among those of a zone's cards that it does not see. */
static void lose_track(Mind *m, const Game *g, int zone, int seat) {
    Set pieces = {0};
    int count = 0;
    for (int slot = 0; slot < g->size[zone]; slot++) {
        int card = g->zones[zone][slot];
        if (card != NONE && !(seen_by(g, card) >> seat & 1)) add(&pieces, card), count++;
    }
    if (count < 2) return;
    EACH_CARD(card, m->loose) {
        Set *places = &m->may_be[card];
        *places = both(places, &m->loose);
        if (meet(places, &pieces)) unite(places, &pieces);
    }
    EACH_CARD(piece, pieces) if (!has(&m->loose, piece)) m->may_be[piece] = pieces;
    unite(&m->loose, &pieces);
}

/* The pieces are each known to pass the test, or each not to. */
static void learn(Minds *minds, const Set *pieces, int pass) {
    for (Mind *m = minds->of; m < minds->of + PLAYERS; m++)
        EACH_CARD(card, m->loose)
            if (has(&minds->fits, card) != pass) EACH_WORD m->may_be[card].words[w] &= ~pieces->words[w];
}

static void take_news(void *watcher, const void *game, int news, int64_t a, int64_t b) {
    Minds *minds = watcher;
    const Game *g = game;
    Set pieces = {0};
    switch (news) {
    case NEWS_SEEN:
        for (int seat = 0; seat < PLAYERS; seat++)
            if (b >> seat & 1 && has(&minds->of[seat].loose, (int)a)) see(minds->lens, &minds->of[seat], (int)a);
        break;
    case NEWS_MIXED:
        minds->shuffles += (int)b;
        for (int seat = 0; seat < PLAYERS; seat++) lose_track(&minds->of[seat], g, (int)a, seat);
        break;
    case NEWS_UNFIT: minds->fits = pieces; break;
    case NEWS_FIT: add(&minds->fits, (int)a); break;
    case NEWS_LEARN:
        add(&pieces, (int)a);
        learn(minds, &pieces, has(&minds->fits, (int)a));
        break;
    case NEWS_LACKS:
        for (int slot = 0; slot < g->size[a]; slot++)
            if (g->zones[a][slot] != NONE) add(&pieces, g->zones[a][slot]);
        if (!meet(&pieces, &minds->fits)) learn(minds, &pieces, 0);
    }
}

/* Before the set-up, everybody knows where each card lies. */
static int start_watched(Run *r, Game *g, Minds *minds, uint64_t seed) {
    for (int seat = 0; seat < PLAYERS; seat++) minds->of[seat].loose = (Set){0};
    minds->shuffles = 0;
    r->tell = take_news, r->watcher = minds;
    int status = game_start(r, g, seed);
    r->watcher = 0;
    return status;
}

INLINE int play_watched(Run *r, Game *g, Minds *minds, int seat, int group, int64_t value) {
    r->tell = take_news, r->watcher = minds;
    int status = game_play(r, g, seat, group, value);
    r->watcher = 0;
    return status;
}

INLINE int options_watched(Run *r, const Game *g, Minds *minds, int seat) {
    r->tell = take_news, r->watcher = minds;
    int status = game_options(r, g, seat);
    r->watcher = 0;
    return status;
}

/* Take in what is in sight. The order of a hand is its owner's secret. */
static void look_round(const Lens *lens, Mind *m, const Game *g, int seat) {
    Set loose = m->loose;
    EACH_CARD(piece, loose) if (seen_by(g, piece) >> seat & 1) see(lens, m, piece);
    for (int zone = 0; zone < ZONES; zone++)
        if (lens->is_private[zone] && g->size[zone] > 1 && !(ZONE_SIGHT[zone] >> seat & 1))
            lose_track(m, g, zone, seat);
}

/* A mind from Python's belief, which has for each card a set of places, counted in slot order.
   It may call a piece by the number of another copy. */
static void mind_from_belief(const Lens *lens, Mind *m, const Game *g, const uint64_t *belief) {
    memset(m, 0, sizeof(Mind));
    int order[CARDS], count = 0;
    for (int zone = 0; zone < ZONES; zone++)
        for (int slot = 0; slot < g->size[zone]; slot++)
            if (g->zones[zone][slot] != NONE) order[count++] = g->zones[zone][slot];
    for (int card = 0; card < CARDS; card++) {
        EACH_CARD(place, ((const Set *)belief)[card]) add(&m->may_be[card], order[place]);
        add(&m->loose, card);
    }
    Set sure = {0};
    for (int card = 0; card < CARDS; card++)
        if (size_of(&m->may_be[card]) == 1)
            EACH_CARD(piece, m->may_be[card])
                if (lens->first_copy[piece] == lens->first_copy[card]) add(&sure, piece);
    EACH_CARD(piece, sure) see(lens, m, piece);
}
