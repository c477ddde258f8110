/* instrument.h: makes a kernel report what it does, through `jit.event`, to the profiler or the
 * checker. site.h says what each event means. */
#ifndef JIT_INSTRUMENT_INSTRUMENT_H
#define JIT_INSTRUMENT_INSTRUMENT_H

#include "jit/normalize/unit.h"

typedef struct Instrumenter Instrumenter;

/* Comes before inlining, and keeps each texture fetch a call, as it is one instruction on a GPU. */
void keep_texture_fetches(Unit *unit);
/* Accepts NULL. */
bool is_texture_fetch(LLVMValueRef function);

/* Comes after inlining, while each access is still as the source has it. It lives in the unit's
 * arena. If the variant asks for no instrumenting, does nothing and returns NULL. */
Instrumenter *instrument_accesses(Unit *unit);

/* Comes once the scalar code is optimized, so that it counts only the arithmetic that is left.
 * Returns the SiteTable, or nothing for NULL. */
Bytes instrument_finish(Instrumenter *instrumenter);

#endif
