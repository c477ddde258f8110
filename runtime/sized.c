/* sized.c: copies structs between versions of the API. */
#include "runtime/sized.h"

#include "runtime/error.h"
#include "support/common.h"

/* No struct will grow this far, so such a size was never set. */
enum { IMPLAUSIBLE_SIZE = 4096 };

jitcu_error *sized_read(void *ours, size_t size, const void *theirs)
{
    size_t their_size = theirs ? *(const size_t *)theirs : 0;
    if (theirs && (their_size < sizeof(size_t) || their_size >= IMPLAUSIBLE_SIZE))
        return error_new(JITCU_ERROR_ARGUMENT,
                         "the options' `size` is %zu; set it to the size of the struct",
                         their_size);
    for (size_t i = size; i < their_size; i++)
        if (((const char *)theirs)[i])
            return error_new(JITCU_ERROR_ARGUMENT, "an option is set that jitcu %s does not have",
                             jitcu_version());
    if (their_size < size)
        memset(ours, 0, size);
    if (theirs)
        memcpy(ours, theirs, MIN(size, their_size));
    *(size_t *)ours = size;
    return NULL;
}

void sized_write(void *theirs, const void *ours, size_t size)
{
    size_t their_size = *(size_t *)theirs;
    memset(theirs, 0, their_size);
    memcpy(theirs, ours, MIN(size, their_size));
    *(size_t *)theirs = their_size;
}
