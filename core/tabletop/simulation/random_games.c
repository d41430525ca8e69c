/* Playing a batch of random games, and adding up their results. See runner.py. */

enum { TOTAL, SQUARES, LEAST, MOST, SUMS };

/* With at most 2**20 games in a batch, no sum of squares of smaller numbers can overflow. */
#define LARGE (1 << 21)

INLINE void add(int64_t *sums, int64_t number, int first) {
    sums[TOTAL] += number;
    sums[SQUARES] += number * number;
    if (first || number < sums[LEAST]) sums[LEAST] = number;
    if (first || number > sums[MOST]) sums[MOST] = number;
}

/* `counts` is the games added and the unfinished ones; `sums` has a row for each seat's scores,
   then one for the moves. It stops early at a game that fails, or that is too large to add. */
EXPORT int batch_play(Run *r, void *game, uint64_t seed, uint64_t first, int64_t games,
                      int64_t *counts, int64_t *sums, int64_t *winners) {
    Game *g = game;
    for (first += scramble(seed); counts[0] < games; counts[0]++) {
        int status = game_start(r, g, scramble(first + (uint64_t)counts[0]));
        if (status || (status = game_play_out(r, g))) return status;
        int large = g->moves > LARGE;
        for (int seat = 0; seat < PLAYERS; seat++)
            large |= g->scores[seat] > LARGE || g->scores[seat] < -LARGE;
        if (large) break;
        for (int seat = 0; seat < PLAYERS; seat++)
            add(sums + SUMS * seat, g->scores[seat], !counts[0]);
        add(sums + SUMS * PLAYERS, g->moves, !counts[0]);
        counts[1] += g->unfinished;
        winners[g->winners]++;
    }
    return DONE;
}
