/* Dealing an imagined world afresh. It mirrors knowledge/resampling.py, draw for draw.

   Before this text come RENEWALS, RENEWAL[] and FIRST[] (see binding.py). */

#include <stdlib.h>
#include <string.h>

#define WORDS ((CARDS + 63) / 64)
#define SWEEPS 3
#define EACH_BIT(at, mask)                                                                        \
    for (int word_ = 0, at; word_ < WORDS; word_++)                                               \
        for (uint64_t left_ = (mask)[word_];                                                      \
             left_ && (at = word_ * 64 + __builtin_ctzll(left_), 1); left_ &= left_ - 1)

enum { KEPT, PRINTED, DRAWN }; /* see outlines.py */
enum { OFFSET, COUNT, PER_CARD, HOLDS_CARDS, LOWEST, CHOICES };

/* Cards that may lie in the same places form a group. Groups come narrowest first. */
typedef struct {
    int seat, groups, tangled, card_words;
    const uint64_t *masks; /* WORDS for each group: its places */
    const int32_t *group_of;
    const int32_t *card_word; /* the words of the stack that hold cards */
    const char *renewals;     /* for each place in memory */
    int32_t widths[CARDS], by_group[CARDS + 1], in_order[CARDS];
    int32_t certain, always[CARDS]; /* the first so many cards have one place, and lie there */
    int32_t placed[CARDS], became[CARDS], spare[CARDS], unplaced[CARDS], came_from[CARDS];
} Belief;

INLINE const uint64_t *places(const Belief *b, int card) {
    return b->masks + (size_t)b->group_of[card] * WORDS;
}

INLINE int may_lie(const Belief *b, int card, int place) {
    return places(b, card)[place >> 6] >> (place & 63) & 1;
}

static int overlap_partly(const uint64_t *a, const uint64_t *b) {
    uint64_t both = 0, only_a = 0, only_b = 0;
    for (int word = 0; word < WORDS; word++) {
        both |= a[word] & b[word];
        only_a |= a[word] & ~b[word];
        only_b |= b[word] & ~a[word];
    }
    return both && only_a && only_b;
}

static void sort_belief(Belief *b, const Game *real) {
    int count = 0;
    for (int zone = 0; zone < ZONES; zone++)
        for (int slot = 0; slot < real->size[zone]; slot++)
            if (real->zones[zone][slot] != NONE) b->in_order[count++] = real->zones[zone][slot];
    int32_t *next = memset(b->spare, 0, sizeof b->spare);
    for (int card = 0; card < CARDS; card++) next[b->group_of[card]]++;
    for (int group = 0, start = 0; group < b->groups; group++) {
        const uint64_t *mask = b->masks + (size_t)group * WORDS;
        start += next[group];
        next[group] = start - next[group];
        for (int word = 0; word < WORDS; word++)
            b->widths[group] += __builtin_popcountll(mask[word]);
        for (int other = group - 1; other >= 0 && b->widths[other] > 1 && !b->tangled; other--)
            b->tangled = overlap_partly(mask, b->masks + (size_t)other * WORDS);
    }
    for (int card = 0; card < CARDS; card++) b->by_group[next[b->group_of[card]]++] = card;
    memset(b->always, NONE, sizeof b->always);
    for (; b->certain < CARDS; b->certain++) {
        int card = b->by_group[b->certain], only = 0;
        EACH_BIT(place, places(b, card)) only = place;
        if (b->widths[b->group_of[card]] != 1 || b->always[only] != NONE) break;
        b->always[only] = card;
    }
}

static void make_room(Belief *b, int card) {
    uint64_t tried[WORDS], further[WORDS];
    int32_t *queue = b->spare, *placed = b->placed;
    int queued = 0, at = 0, place = 0;
    memcpy(tried, places(b, card), sizeof tried);
    memset(b->came_from, NONE, sizeof b->came_from);
    EACH_BIT(first, tried) queue[queued++] = first;
    for (; at < queued && placed[place = queue[at]] != NONE; at++) {
        for (int word = 0; word < WORDS; word++) {
            further[word] = places(b, placed[place])[word] & ~tried[word];
            tried[word] |= further[word];
        }
        EACH_BIT(next, further) b->came_from[queue[queued++] = next] = place;
    }
    if (at == queued)
        for (place = 0; placed[place] != NONE;) place++;
    for (; b->came_from[place] != NONE; place = b->came_from[place])
        placed[place] = placed[b->came_from[place]];
    placed[place] = card;
}

static void exchange(Belief *b, uint64_t *generator) {
    int32_t *loose = b->spare, *placed = b->placed;
    int count = 0;
    for (int place = 0; place < CARDS; place++)
        if (b->widths[b->group_of[placed[place]]] > 1) loose[count++] = place;
    for (int sweep = 0; sweep < SWEEPS; sweep++)
        for (int at = 0; at < count; at++) {
            int first = loose[at], second = loose[below(generator, count)], card = placed[first];
            if (may_lie(b, card, second) && may_lie(b, placed[second], first)) {
                placed[first] = placed[second];
                placed[second] = card;
            }
        }
}

static void deal(Belief *b, uint64_t *generator) {
    int32_t *vacant = b->spare;
    int count = 0, unplaced = 0, group = NONE;
    memcpy(b->placed, b->always, sizeof b->placed);
    for (int at = 0; at < b->certain; at++) below(generator, 1); /* as Python draws for these too */
    for (int at = b->certain; at < CARDS; at++) {
        int card = b->by_group[at];
        if (b->group_of[card] != group) {
            group = b->group_of[card];
            count = 0;
            EACH_BIT(place, places(b, card))
                if (b->placed[place] == NONE) vacant[count++] = place;
        }
        if (!count) {
            b->unplaced[unplaced++] = card;
            continue;
        }
        int64_t pick = below(generator, count);
        b->placed[vacant[pick]] = card;
        vacant[pick] = vacant[--count];
    }
    for (int at = 0; at < unplaced; at++) make_room(b, b->unplaced[at]);
    if (b->tangled) exchange(b, generator);
}

INLINE int64_t became(const Belief *b, int64_t card) {
    return card < 0 || card >= CARDS ? NONE : b->became[card];
}

static void renew_array(const Belief *b, const int64_t *array, const Game *real, Game *world) {
    int64_t offset = array[OFFSET];
    for (int at = 0; at < array[COUNT]; at++) {
        int old = array[PER_CARD] ? b->in_order[at] : at;
        int now = array[PER_CARD] ? b->became[old] : at;
        int64_t value = real->memory[offset + old];
        if (b->renewals[offset + old] == PRINTED)
            value = FIRST[offset + now];
        else if (b->renewals[offset + old] == DRAWN)
            value = array[LOWEST] + (array[CHOICES] ? below(&world->generator, array[CHOICES]) : 0);
        else if (array[HOLDS_CARDS])
            value = became(b, value);
        world->memory[offset + now] = value;
    }
}

/* `real` is an outline, in which the cards only hold places. */
static void redeal(Belief *b, const Game *real, Game *world, uint64_t seed) {
    game_copy(world, real);
    world->generator = seed;
    deal(b, &world->generator);
    for (int place = 0; place < CARDS; place++) {
        int old = b->in_order[place], now = b->became[old] = b->placed[place];
        world->where[now] = real->where[old];
        world->flags[now] = real->flags[old] & ~UNORDERED;
    }
    for (int zone = 0; zone < ZONES; zone++)
        for (int slot = 0; slot < real->size[zone]; slot++)
            world->zones[zone][slot] = (card_t)became(b, real->zones[zone][slot]);
    for (int at = 0; at < RENEWALS; at++) renew_array(b, RENEWAL[at], real, world);
    for (int at = 0; at < b->card_words; at++)
        world->stack[b->card_word[at]] = became(b, real->stack[b->card_word[at]]);
}
