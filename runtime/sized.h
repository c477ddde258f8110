/* sized.h: public structs that start with their own size, so that they can grow. The caller may
 * have been compiled with a shorter or a longer one than the library was. */
#ifndef RUNTIME_SIZED_H
#define RUNTIME_SIZED_H

#include "jitcu.h"

/* Copies the caller's struct, which may be NULL, over ours, with zeros for the fields that it
 * lacks. It is an error to set a field that this version does not know. */
jitcu_error *sized_read(void *ours, size_t size, const void *theirs);
#define SIZED_READ(ours, theirs) sized_read(ours, sizeof *(ours), theirs)

/* Fills in as much of the caller's struct as it has. */
void sized_write(void *theirs, const void *ours, size_t size);
#define SIZED_WRITE(theirs, ours) sized_write(theirs, ours, sizeof *(ours))

#endif
