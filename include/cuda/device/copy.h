/* copy.h: a copy that several threads share, behind every kind of memcpy_async. A GPU may finish
 * such a copy at any time before the wait; here it is finished at once. */
#ifndef __JITCU_DEVICE_COPY_H
#define __JITCU_DEVICE_COPY_H

template <typename Unit>
__JITCU_DEVICE void __jitcu_copy_units(void *to, const void *from, size_t bytes, size_t rank,
                                       size_t threads)
{
    for (size_t i = rank; i < bytes / sizeof(Unit); i += threads)
        ((Unit *)to)[i] = ((const Unit *)from)[i];
}

/* Where the type says that the data are whole words, only the loop over words is compiled. */
template <typename T> __JITCU_DEVICE bool __jitcu_in_words(const T *p)
{
    return alignof(T) >= 4 || (size_t)p % 4 == 0;
}
__JITCU_DEVICE bool __jitcu_in_words(const void *p) { return (size_t)p % 4 == 0; }

template <typename To, typename From>
__JITCU_DEVICE void __jitcu_copy(To *to, const From *from, size_t bytes, size_t rank = 0,
                                 size_t threads = 1)
{
    if (__jitcu_in_words(to) && __jitcu_in_words(from) && bytes % 4 == 0)
        __jitcu_copy_units<unsigned>(to, from, bytes, rank, threads);
    else
        __jitcu_copy_units<char>(to, from, bytes, rank, threads);
}

#endif
