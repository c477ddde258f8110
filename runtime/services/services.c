/* services.c: printf, assert, the heap and the clock. Each finds its context through the block that
 * its thread is running. None holds a lock while it follows a kernel's pointer, which may fault. */
#include "runtime/services/services.h"

#include "runtime/context.h"
#include "runtime/launch/fault.h"
#include "runtime/services/format.h"

#include <stdio.h>

static jitcu_context *running_context(void)
{
    return launch_of(running_block())->context;
}

static void print(jitcu_context *context, const char *text, size_t length)
{
    if (!context->options.print) {
        fwrite(text, 1, length, stdout);
        return;
    }
    pthread_mutex_lock(&context->print_lock);
    context->options.print(context->options.user, text, length);
    pthread_mutex_unlock(&context->print_lock);
}

/* As on a GPU, returns the number of arguments, or -1 without a format. */
static int device_vprintf(const char *format, const void *arguments)
{
    if (!format)
        return -1;
    Text *printed = &worker_current()->printed;
    int count = format_packed(printed, format, arguments);
    if (printed->length)
        print(running_context(), printed->chars, printed->length);
    return count;
}

static void device_assert_fail(const char *condition, const char *file, unsigned line,
                               const char *function, size_t char_size)
{
    (void)char_size;
    fault_raise(JITCU_FAULT_ASSERT, "%s:%u: %s: Assertion `%s` failed.", file, line, function,
                condition);
}

static void *device_malloc(size_t size)
{
    return memory_allocate(&running_context()->memory, JITCU_MEMORY_HEAP, MAX(size, 1));
}

static void device_free(void *memory)
{
    if (memory && !memory_remove(&running_context()->memory, memory, KIND_BIT(JITCU_MEMORY_HEAP)))
        fault_raise(JITCU_FAULT_TRAP,
                    "free(%p): that is free already, or did not come from malloc in a kernel",
                    memory);
}

/* In cycles of the modeled GPU, so that a kernel that waits for the clock waits as long. */
static int64_t device_clock(void)
{
    return (int64_t)((double)clock_now() * 1e-6 * running_context()->gpu->clock_khz);
}

static uint64_t device_nanoseconds(void)
{
    return clock_now();
}

static const struct {
    const char *name;
    void *function;
} services[] = {
    {"vprintf", device_vprintf},     {"__assertfail", device_assert_fail},
    {"malloc", device_malloc},       {"free", device_free},
    {"__jitcu_clock", device_clock}, {"__jitcu_nanoseconds", device_nanoseconds},
};

void *service_find(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(services); i++)
        if (text_equal(services[i].name, name))
            return services[i].function;
    return NULL;
}
