/* What one thread needs to play games. It is the same for every game, and cffi reads it too. */

enum { DONE, FAILED, STOPPED, BROKEN };
enum { NEWS_SEEN, NEWS_MIXED, NEWS_UNFIT, NEWS_FIT, NEWS_LEARN, NEWS_LACKS }; /* see watching.h */

typedef struct Run Run;
struct Run {
    int (*start)(Run *, void *game, uint64_t seed);
    int (*options)(Run *, const void *game, int seat);
    int (*play)(Run *, void *game, int seat, int group, int64_t value);
    int (*play_out)(Run *, void *game);
    int (*play_until)(Run *, void *game, int moves);
    int (*judge)(Run *, const void *game);
    int (*call_back)(const void *game, int call, int64_t *words);
    int (*gauge)(Run *, const void *game, int index, int seat, int card, int zone); /* to `value` */
    void (*tell)(void *watcher, const void *game, int news, int64_t a, int64_t b);
    void *watcher; /* this and the two before are only for a game's watched form */
    const void *laid_out;
    volatile int32_t stop;
    int32_t site; /* where the rules FAILED */
    int32_t mode, until, seat, group, winners, count;
    int64_t value, fuel;
    int64_t work; /* left for a playout, which rests at the first decision that finds none */
    int64_t scores[12];
    int32_t groups[20001];
    int64_t values[20001];
};
