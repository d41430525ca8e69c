/* A game as plain data, and the calls that advance it. It mirrors python/machine.py.

   Before this text come the game's own sizes and tables (see header.py):
     PLAYERS CARDS ZONES MEMORY MAX_MOVES, card_t, zone_t, ROW, FRAMES, STACK
     ZONE_KIND[] ZONE_OWNER[] ZONE_SIGHT[] ZONE_USUAL[] ZONE_GAPS[]   by zone, as in Layout
     RACES[]                                                         by pause id
   and run.h. */

#define NONE (-1)
#ifdef __OPTIMIZE__
#define INLINE static inline __attribute__((always_inline, unused))
#else
#define INLINE static inline __attribute__((unused))
#endif
#define RARELY(test) __builtin_expect(!!(test), 0)

enum { UP = 1, UNORDERED = 2, LOOKS = 2, ALL_SEE = (1 << 14) - 1 };

typedef struct Game {
    uint64_t generator;
    int64_t seconds, scores[PLAYERS], memory[MEMORY];
    int32_t waiting, moves, over, unfinished, winners;
    int32_t depth, used; /* frames, and words of `stack` */
    int32_t size[ZONES];
    int32_t frame_at[FRAMES];
    uint16_t flags[CARDS];
    zone_t where[CARDS];
    card_t zones[ZONES][ROW]; /* past a zone's size lie stale cards */
    /* Frames, innermost first: a pause's id, then its live locals. A list is its length, then its
       items. */
    int64_t stack[STACK];
} Game;

/* The same as assigning, but it skips the unused stack, and on a large table the stale cards. */
INLINE void game_copy(Game *to, const Game *from) {
#if ZONES * ROW > 100000
    __builtin_memcpy(to, from, offsetof(Game, zones));
    for (int zone = 0; zone < ZONES; zone++)
        __builtin_memcpy(to->zones[zone], from->zones[zone], sizeof(card_t) * (size_t)from->size[zone]);
    __builtin_memcpy(to->stack, from->stack, sizeof(int64_t) * (size_t)from->used);
#else
    __builtin_memcpy(to, from, offsetof(Game, stack) + sizeof(int64_t) * (size_t)from->used);
#endif
}

/* SplitMix64: a number from 0 up to, not including, a count below 2**32. */
INLINE int64_t below(uint64_t *generator, int64_t count) {
    uint64_t z = *generator += 0x9E3779B97F4A7C15u;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9u;
    z = (z ^ z >> 27) * 0x94D049BB133111EBu;
    return (int64_t)((z >> 32) * (uint64_t)count >> 32);
}

/* One step of the same, which makes seeds that lie far apart from numbers that do not. */
INLINE uint64_t scramble(uint64_t z) {
    z += 0x9E3779B97F4A7C15u;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9u;
    z = (z ^ z >> 27) * 0x94D049BB133111EBu;
    return z ^ z >> 31;
}

INLINE int64_t seen_by(const Game *g, int64_t card) {
    int flags = g->flags[card];
    return flags & UNORDERED ? 0 : flags & UP ? ALL_SEE : ZONE_SIGHT[g->where[card]] | flags >> LOOKS;
}

/* Who moves next in a playout: in a race a random seat, otherwise the lowest. */
INLINE int next_seat(uint64_t *generator, uint32_t waiting, int race) {
    if (race && waiting & (waiting - 1))
        for (int64_t skip = below(generator, __builtin_popcount(waiting)); skip; skip--)
            waiting &= waiting - 1;
    return __builtin_ctz(waiting);
}

INLINE int game_next_seat(Game *g) {
    return next_seat(&g->generator, (uint32_t)g->waiting, RACES[g->stack[0]]);
}

/* Each of these gives 0, or a status to hand back to Python. The game is then of no further use. */

INLINE int game_start(Run *r, Game *g, uint64_t seed) { return r->start(r, g, seed); }

/* Leaves the answers open to a waiting seat in r->count, r->groups and r->values. */
INLINE int game_options(Run *r, const Game *g, int seat) { return r->options(r, g, seat); }

/* The answer must be one that game_options gave for this very game. */
INLINE int game_play(Run *r, Game *g, int seat, int group, int64_t value) {
    return r->play(r, g, seat, group, value);
}

INLINE int game_play_out(Run *r, Game *g) { return r->play_out(r, g); }

/* Play out, but rest once the game has had this many moves, which it must not yet have had. */
INLINE int game_play_until(Run *r, Game *g, int moves) { return r->play_until(r, g, moves); }

/* Leaves how things stand in r->scores and r->winners. */
INLINE int game_judge(Run *r, const Game *g) { return r->judge(r, g); }
