/* module.h: what a jitcu_module and its kernels hold. */
#ifndef RUNTIME_MODULE_MODULE_H
#define RUNTIME_MODULE_MODULE_H

#include "runtime/context.h"
#include "runtime/launch/variants.h"

struct jitcu_kernel {
    jitcu_module *module;
    const JitKernel *jit;
    jitcu_kernel_info info;
    const jitcu_param *params;
    Variants variants;
    atomic_uint registers; /* 0 until someone asks */
};

struct jitcu_module {
    jitcu_context *context;
    JitModule *jit;
    Arena arena;
    jitcu_kernel *kernels;
    size_t kernel_count;

    Diagnostics warnings;
    const jitcu_diagnostic *published_warnings;
    /* Of a module made from text, for stages to quote. */
    const char *source_name;
    Bytes source;

    pthread_mutex_t lock; /* held while variables get their storage */
    atomic_bool prepared;
};

/* Gives the variables their storage and initial values, unless that is done. */
jitcu_error *module_prepare(jitcu_module *module);
void module_reset_variables(jitcu_module *module);
void module_forget_variables(jitcu_module *module);

/* Fills in a zeroed kernel. */
void kernel_init(jitcu_kernel *kernel, jitcu_module *module, const JitKernel *jit);

#endif
