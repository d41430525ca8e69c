/* Whether this processor and its system run AVX2, with which the learner is twice as quick. */

EXPORT int has_wide_registers(void) {
#if defined(__x86_64__)
    unsigned a, b, c, d, wanted = 1u << 23 | 1u << 27 | 1u << 28; /* POPCNT, OSXSAVE and AVX */
    __asm__("cpuid" : "=a"(a), "=b"(b), "=c"(c), "=d"(d) : "a"(1), "c"(0));
    if ((c & wanted) != wanted) return 0;
    __asm__("xgetbv" : "=a"(a), "=d"(d) : "c"(0));
    if ((a & 6) != 6) return 0;
    __asm__("cpuid" : "=a"(a), "=b"(b), "=c"(c), "=d"(d) : "a"(7), "c"(0));
    return b >> 5 & b >> 3 & 1; /* AVX2 and BMI */
#else
    return 0;
#endif
}
