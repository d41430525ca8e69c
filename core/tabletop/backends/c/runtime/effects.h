/* What the generated procedures are written in: checks, and the effects of python/machine.py. */

enum { PAUSED = 8, OVER, ONWARD }; /* statuses that never leave the library */
enum { ANSWER, LIST, PICK };       /* what to do at the decision that is resumed */

typedef int64_t number;

#define APART static __attribute__((noinline, unused))

#define FAIL(where) return (r->site = (where), FAILED)
#define TRY(call) do { int status_ = (call); if (RARELY(status_)) return status_; } while (0)

/* Calling a part of a long procedure, and coming back from it (see long_procedures.py). */
#define ENTER(part) \
    r->fuel = fuel, shared[0] = offered, status = part(r, g, from, shared), fuel = r->fuel, offered = shared[0]
#define LEAVE(how) return (r->fuel = fuel, shared[0] = offered, (how))

/* Operands are worked out once, from left to right, so that the first failure is Python's too. */
#define BOTH(a, b, result) ({ number a_ = (a); number b_ = (b); result; })
#define CHECKED(op, a, b, where) \
    BOTH(a, b, number c_; if (RARELY(__builtin_##op##_overflow(a_, b_, &c_))) FAIL(where); c_)
#define WRAPPING(op, a, b) BOTH(a, b, number c_; (void)__builtin_##op##_overflow(a_, b_, &c_); c_)
#define FLOORDIV(a, b, otherwise) \
    BOTH(a, b, if (RARELY(!b_ || (b_ == -1 && a_ == INT64_MIN))) otherwise; floor_div(a_, b_))
#define MOD(a, b, otherwise) BOTH(a, b, if (RARELY(!b_)) otherwise; floor_mod(a_, b_))
#define SOME(a, where) ({ number a_ = (a); if (RARELY(a_ == NONE)) FAIL(where); a_; })
#define SPEND(amount, floor, where) if (RARELY((fuel -= (amount)) < (floor))) FAIL(where)

/* A bot's playout rests at the next decision once its work is done (see bots/work_limits.py). */
#define COUNT_WORK() if (RARELY(fuel < FUEL - LITTLE_FUEL) && (r->work -= FUEL - fuel) <= 0) r->until = 0

/* Stands wherever ranges.py cannot prove an index right. No checked ruleset should trip it. */
#define WITHIN(a, count) BOTH(a, count, if (RARELY((uint64_t)a_ >= (uint64_t)b_)) return BROKEN; a_)
#define CARD_AT(zone, slot) ({ number z_ = (zone); (number)g->zones[z_][WITHIN(slot, g->size[z_])]; })

INLINE number least(number a, number b) { return a < b ? a : b; }
INLINE number most(number a, number b) { return a < b ? b : a; }
INLINE number blend(number test, number a, number b) { return b ^ ((a ^ b) & -test); }
INLINE number floor_div(number a, number b) { return a / b - (a % b && (a < 0) != (b < 0)); }

INLINE number floor_mod(number a, number b) {
    number rest = b == -1 ? 0 : a % b;
    return rest && (rest < 0) != (b < 0) ? rest + b : rest;
}

/* The remainder of a number that is less than twice the count. */
INLINE number wrap_once(number a, number count) { return a < count ? a : a - count; }

INLINE number zone_id(number kind, number owner) {
    return KIND_BASE[kind] + floor_mod(owner, KIND_COUNT[kind]);
}

/* A row is padded, so that it can be searched and shifted a whole chunk at a time. */
typedef char chunk __attribute__((vector_size(16), aligned(1), may_alias));
enum { CHUNK = sizeof(chunk) / sizeof(card_t) };

/* The first slot that holds this card, which one must. */
INLINE int slot_in(const card_t *row, number card) {
#if defined(__SSE2__) && CARDS <= 127
    for (int at = 0;; at += CHUNK) {
        int found = __builtin_ia32_pmovmskb128((chunk)(*(const chunk *)(row + at) == (char)card));
        if (found) return at + __builtin_ctz(found);
    }
#else
    int at = 0;
    while (row[at] != card) at++;
    return at;
#endif
}

INLINE number slot_of(const Game *g, number card) { return slot_in(g->zones[g->where[card]], card); }

INLINE void take_out(Game *g, number card, int likely_on_top) {
    int zone = g->where[card];
    card_t *row = g->zones[zone];
    if (GAPS && ZONE_GAPS[zone]) {
        row[slot_in(row, card)] = NONE;
        return;
    }
    int last = --g->size[zone];
    if ((likely_on_top || last >= CHUNK) && row[last] == card) return;
    int at = slot_in(row, card);
    do *(chunk *)(row + at) = *(const chunk *)(row + at + 1);
    while ((at += CHUNK) < last);
}

APART int make_room(Game *g, number zone, number slot) {
    card_t *row = g->zones[zone];
    int size = g->size[zone], inside = 0 <= slot && slot < size;
    if (ZONE_GAPS[zone]) {
        if (inside && row[slot] == NONE) return (int)slot;
        if (slot >= size) {
            while (size < slot) row[size++] = NONE;
            g->size[zone] = size + 1;
            return size;
        }
        for (int at = 0; at < size; at++)
            if (row[at] == NONE) return at;
    } else if (inside) {
        __builtin_memmove(row + slot + 1, row + slot, sizeof(card_t) * (size_t)(size - slot));
        g->size[zone]++;
        return (int)slot;
    }
    return g->size[zone]++;
}

enum { FACE_DOWN, FACE_UP, FACE_SAME, FACE_USUAL };

INLINE void arrive(Game *g, number card, number zone, number slot, number face) {
    int at = slot == NONE && !(GAPS && ZONE_GAPS[zone]) ? g->size[zone]++ : make_room(g, zone, slot);
    g->zones[zone][at] = (card_t)card;
    g->where[card] = (zone_t)zone;
    g->flags[card] = face == FACE_USUAL ? ZONE_USUAL[zone]
                     : face == FACE_SAME ? g->flags[card] & UP
                                         : (uint16_t)face;
}

INLINE void put(Game *g, number card, number zone, number slot, number face) {
    take_out(g, card, 0);
    arrive(g, card, zone, slot, face);
}

INLINE void draw(Game *g, number card, number zone, number slot, number face) {
    take_out(g, card, 1);
    arrive(g, card, zone, slot, face);
}

INLINE void empty(Game *g, number zone) { g->size[zone] = 0; }

APART void swap(Game *g, number first, number second) {
    zone_t from = g->where[first], to = g->where[second];
    number from_slot = slot_of(g, first), to_slot = slot_of(g, second);
    uint16_t faces[] = {g->flags[first] & UP, g->flags[second] & UP};
    int differ = ZONE_KIND[from] != ZONE_KIND[to];
    g->zones[to][to_slot] = (card_t)first, g->where[first] = to, g->flags[first] = faces[differ];
    g->zones[from][from_slot] = (card_t)second, g->where[second] = from;
    g->flags[second] = faces[!differ];
}

INLINE void turn(Game *g, number card, number up) { g->flags[card] = (uint16_t)up; }

INLINE void look(Game *g, number card, number seat) {
    g->flags[card] = (uint16_t)((g->flags[card] & ~UNORDERED) | 1 << (seat + LOOKS));
}

APART void shuffle(Game *g, number zone) {
    for (int at = 0, size = g->size[zone]; at < size; at++) {
        int card = g->zones[zone][at];
        if (GAPS && card == NONE) continue;
        g->flags[card] = UNORDERED | ZONE_USUAL[zone];
        RESET_CARD(card);
    }
}

APART void reverse(card_t *low, card_t *high) {
    while (high - low > 1) {
        card_t held = *low;
        *low++ = *--high, *high = held;
    }
}

APART void rotate(Game *g, number zone, number count) {
    card_t *row = g->zones[zone];
    number size = g->size[zone];
    if (count <= 0 || count >= size) return;
    reverse(row, row + count), reverse(row + count, row + size), reverse(row, row + size);
}

/* An item of a list whose items are `width` bytes each. */
INLINE number item_of(const void *items, size_t width, int at) {
    return width == 1   ? ((const int8_t *)items)[at]
           : width == 2 ? ((const int16_t *)items)[at]
           : width == 4 ? ((const int32_t *)items)[at]
                        : ((const int64_t *)items)[at];
}

/* A merge sort of the slots' numbers, in runs that double. */
APART void sort(Game *g, number zone, const void *keys, size_t width, number highest_first) {
    card_t *row = g->zones[zone], slots[2][CARDS], *order = slots[0], *spare = slots[1];
    int size = g->size[zone];
    for (int at = 0; at < size; at++) order[at] = (card_t)at;
    for (int run = 1; run < size; run *= 2) {
        for (int at = 0; at < size;) {
            int middle = (int)least(at + run, size), end = (int)least(middle + run, size);
            for (int left = at, right = middle; at < end; at++) {
                int overtakes = left == middle;
                if (!overtakes && right < end) {
                    number a = item_of(keys, width, order[left]);
                    number b = item_of(keys, width, order[right]);
                    overtakes = highest_first ? a < b : b < a;
                }
                spare[at] = order[overtakes ? right++ : left++];
            }
        }
        card_t *merged = spare;
        spare = order, order = merged;
    }
    for (int at = 0, furthest = 0; at < size; at++) {
        furthest = (int)most(furthest, order[at]);
        spare[at] = row[order[at]];
        if (order[at] != at || furthest != at) g->flags[spare[at]] &= UP;
    }
    for (int at = 0; at < size; at++) row[at] = spare[at];
}

/* The card in a slot, drawn from the zone's unordered cards if it is one of them. */
INLINE number settle(Game *g, number zone, number slot) {
    card_t *row = g->zones[zone], held = row[slot];
    if ((GAPS && held == NONE) || !(g->flags[held] & UNORDERED)) return held;
    number other, card;
    do card = row[other = below(&g->generator, g->size[zone])];
    while ((GAPS && card == NONE) || !(g->flags[card] & UNORDERED));
    row[other] = held, row[slot] = (card_t)card;
    g->flags[card] &= (uint16_t)~UNORDERED;
    return card;
}

INLINE number *push_frame(Game *g) { return g->stack + (g->frame_at[g->depth++] = g->used); }
INLINE const number *pop_frame(Game *g) { return g->stack + (g->used = g->frame_at[--g->depth]); }

/* Writing a list to a frame at `to`, and reading one at `from`. */
#define LIST_CALLS(type) \
    APART number *save_##type(number *to, const type *items, number length) { \
        for (*to++ = length; length--;) *to++ = *items++; \
        return to; \
    } \
    APART const number *load_##type(const number *from, type *items) { \
        for (number length = *from++; length--;) *items++ = (type)*from++; \
        return from; \
    }
LIST_CALLS(int8_t) LIST_CALLS(int16_t) LIST_CALLS(int32_t) LIST_CALLS(int64_t)

LINKED int resume(Run *r, Game *g, const number *from);
