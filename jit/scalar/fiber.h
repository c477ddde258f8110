/* fiber.h: a function that runs on a stack of its own and can be left and re-entered.
 * A fiber owns nothing, so one that is never resumed needs no cleaning up. */
#ifndef JIT_SCALAR_FIBER_H
#define JIT_SCALAR_FIBER_H

/* The stack pointer of the side that is not running: the fiber's, or else its resumer's. */
typedef struct Fiber {
    char *parked;
} Fiber;

/* Makes the first switch call function(first, second), which must never return.
 * The stack grows down from `stack_top`, which is 16-byte aligned. */
void fiber_prepare(Fiber *fiber, char *stack_top, void *function, const void *first, void *second);

/* Enters the fiber from outside, or leaves it from inside. */
void fiber_switch(Fiber *fiber);

#endif
