/* jitcu.h: compile CUDA kernels at run time and launch them on the CPU.
 *
 * Rules that hold for every call:
 * - One that can fail returns NULL, or an error that the caller frees. On failure it sets its
 *   result, the last argument, to NULL. The library never prints, exits or aborts.
 * - It keeps no pointer to its arguments unless it says so, and may be made from any thread.
 *   Freeing, resetting or destroying something must not overlap with other uses of it.
 * - A handle may be NULL only where that is said, so stop at the first error.
 * - An options struct starts with its own size: `jitcu_compile_options o = {sizeof o}`. Zero is
 *   each field's default, NULL stands for all defaults, and a list ends with a NULL entry.
 * - Structs and enums only ever grow at the end, and a struct never into its last padding.
 *
 * Beside this header are jitcu_texture.h, jitcu_gpu.h (models and occupancy), jitcu_profile.h
 * (counters), jitcu_check.h (findings) and jitcu_program.h (whole programs). */
#ifndef JITCU_H
#define JITCU_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

typedef struct jitcu_error jitcu_error;
typedef struct jitcu_context jitcu_context; /* one modeled GPU, with its memory and modules */
typedef struct jitcu_module jitcu_module;   /* device code and its variables */
typedef struct jitcu_kernel jitcu_kernel;   /* lives as long as its module */

const char *jitcu_version(void);

/* ---- Errors ---- */

typedef enum jitcu_code {
    JITCU_OK,
    JITCU_ERROR_ARGUMENT,    /* the caller's mistake: a bad option, pointer, range or argument */
    JITCU_ERROR_NOT_FOUND,   /* no file, kernel or variable of that name */
    JITCU_ERROR_COMPILE,     /* see the diagnostics */
    JITCU_ERROR_UNDEFINED,   /* the code uses a function or variable that nothing defines */
    JITCU_ERROR_MEMORY,      /* out of memory */
    JITCU_ERROR_SHAPE,       /* the GPU would refuse this grid, block or shared size */
    JITCU_ERROR_RESOURCES,   /* too much local memory, or launches nested too deep */
    JITCU_ERROR_COOPERATIVE, /* the GPU could not hold all blocks of a cooperative launch */
    JITCU_ERROR_INTERNAL,    /* a bug in jitcu or LLVM */
    /* A kernel faulted. Its context refuses launches, with the same error, until it is reset. */
    JITCU_FAULT_ADDRESS = 100,
    JITCU_FAULT_MISALIGNED,
    JITCU_FAULT_TRAP,
    JITCU_FAULT_ASSERT,
    JITCU_FAULT_STACK
} jitcu_code;

typedef enum jitcu_severity {
    JITCU_SEVERITY_ERROR,
    JITCU_SEVERITY_WARNING,
    JITCU_SEVERITY_NOTE,
    JITCU_SEVERITY_REMARK
} jitcu_severity;

typedef struct jitcu_diagnostic {
    jitcu_severity severity;
    const char *file;      /* NULL if it concerns no place */
    unsigned line, column; /* from 1, or 0 if unknown */
    const char *message;
} jitcu_diagnostic;

/* These accept NULL, which is success. What they return lives as long as the error. */
jitcu_code jitcu_error_code(const jitcu_error *error);
/* All of it, ready to print: "file:line:col: error: ..." with carets, and no final newline. */
const char *jitcu_error_message(const jitcu_error *error);
/* NULL past the last. */
const jitcu_diagnostic *jitcu_error_diagnostic(const jitcu_error *error, size_t index);
void jitcu_error_free(jitcu_error *error);

/* ---- Contexts ---- */

typedef enum jitcu_engine {
    JITCU_ENGINE_AUTO,
    JITCU_ENGINE_SIMD, /* an error where AUTO would fall back to SCALAR */
    JITCU_ENGINE_SCALAR
} jitcu_engine;

typedef enum jitcu_optimize {
    JITCU_OPTIMIZE_AUTO, /* compile quickly, and again with more care once that would pay */
    JITCU_OPTIMIZE_QUICK,
    JITCU_OPTIMIZE_HOT
} jitcu_optimize;

typedef enum jitcu_mode {
    JITCU_MODE_RUN,
    JITCU_MODE_PROFILE, /* also count what a GPU would do */
    JITCU_MODE_CHECK    /* also look for bugs */
} jitcu_mode;

typedef struct jitcu_context_options {
    size_t size;
    const char *gpu;       /* "sm_86", "h100", ...; default $JITCU_GPU, else "sm_90" */
    const char *cpu;       /* "x86-64-v3", ...; default $JITCU_CPU, else this machine's */
    const char *cache_dir; /* "" for none; default $JITCU_CACHE_DIR, else the user's cache */
    jitcu_engine engine;
    jitcu_optimize optimize;
    jitcu_mode mode;
    bool debug;         /* let a debugger see the kernels' lines and variables */
    bool small_buffers; /* a promise that buys speed: no host buffer in a kernel reaches 2 GiB */
    /* Receives what each printf of a kernel prints, one call at a time. By default, stdout. */
    void (*print)(void *user, const char *text, size_t length);
    void *user;
} jitcu_context_options;

jitcu_error *jitcu_context_create(const jitcu_context_options *options, jitcu_context **context);
/* Frees its memory and modules too. Accepts NULL. */
void jitcu_context_destroy(jitcu_context *context);

/* Lets modules made from now on call `function`, once per thread and from any worker, through
 * `extern "C" __device__ R name(...);`. Arguments and the result must be numbers or pointers. */
typedef void (*jitcu_function)(void);
jitcu_error *jitcu_context_define(jitcu_context *context, const char *name,
                                  jitcu_function function);

/* The fault that stopped the context, which keeps it until the next reset, or NULL. */
const jitcu_error *jitcu_context_fault(const jitcu_context *context);
/* Forgets any fault, frees all memory, and gives variables their initial values again. */
void jitcu_context_reset(jitcu_context *context);

/* ---- Modules ---- */

typedef enum jitcu_frontend {
    JITCU_FRONTEND_AUTO,
    JITCU_FRONTEND_NATIVE,
    JITCU_FRONTEND_CLANG
} jitcu_frontend;

typedef struct jitcu_header {
    const char *name, *text;
} jitcu_header;

typedef struct jitcu_compile_options {
    size_t size;
    const char *name;                /* what messages call a source given as text */
    const char *const *defines;      /* "NAME" or "NAME=VALUE" */
    const char *const *include_dirs; /* searched in this order */
    const jitcu_header *headers;     /* found before any file of the same name */
    const char *const *instances;    /* kernel templates to instantiate, such as "scale<float>" */
    const char *const *clang_flags;  /* such as "-std=c++20", in case clang is the frontend */
    jitcu_frontend frontend;
    bool fast_math;
    bool relocatable; /* device code may refer to that of other files, as with nvcc -rdc */
    unsigned arch;    /* __CUDA_ARCH__, such as 750; by default the modeled GPU's */
} jitcu_compile_options;

jitcu_error *jitcu_module_from_text(jitcu_context *context, const char *source,
                                    const jitcu_compile_options *options, jitcu_module **module);
/* CUDA source, LLVM IR (.ll, .bc), or an object or executable made by jitcu-nvcc. */
jitcu_error *jitcu_module_from_file(jitcu_context *context, const char *path,
                                    const jitcu_compile_options *options, jitcu_module **module);
/* LLVM IR for NVPTX, as text or bitcode. */
jitcu_error *jitcu_module_from_ir(jitcu_context *context, const void *ir, size_t size,
                                  jitcu_module **module);
/* Frees its kernels, their machine code and its variables. Accepts NULL. */
void jitcu_module_free(jitcu_module *module);

/* What the compiler warned of; NULL past the last. */
const jitcu_diagnostic *jitcu_module_warning(const jitcu_module *module, size_t index);

/* Finds a __device__ or __constant__ variable, which the host may then read and write in place.
 * `size` may be NULL. */
jitcu_error *jitcu_module_variable(jitcu_module *module, const char *name, size_t *size,
                                   void **address);

/* ---- Kernels ---- */

/* By name ("saxpy", "scale<float>"), by signature among overloads, or by mangled symbol. */
jitcu_error *jitcu_module_kernel(jitcu_module *module, const char *name, jitcu_kernel **kernel);
/* NULL past the last. */
jitcu_kernel *jitcu_module_kernel_at(jitcu_module *module, size_t index);

typedef struct jitcu_kernel_info {
    const char *name;      /* "scale<float>" */
    const char *signature; /* "scale<float>(float*, int)" */
    const char *symbol;    /* "_Z5scaleIfEvPT_i" */
    size_t param_count;
    size_t param_bytes;              /* of all arguments, packed */
    size_t shared_bytes;             /* static, for each block */
    size_t constant_bytes;           /* of its module */
    size_t local_bytes;              /* for each thread */
    size_t max_dynamic_shared_bytes; /* see jitcu_kernel_allow_shared */
    unsigned max_block_threads;      /* the GPU's limit, or less with __launch_bounds__ */
    bool may_wait;                   /* it polls memory, which another thread may have to write */
} jitcu_kernel_info;

typedef enum jitcu_type_kind {
    JITCU_TYPE_OTHER, /* a struct, or unknown */
    JITCU_TYPE_BOOL,
    JITCU_TYPE_SIGNED,
    JITCU_TYPE_UNSIGNED,
    JITCU_TYPE_FLOAT
} jitcu_type_kind;

typedef struct jitcu_param {
    const char *name;    /* "" if unknown */
    const char *type;    /* "const float*" */
    size_t size, offset; /* among the packed arguments */
    bool is_pointer;
    /* The number that it is or points to; for a vector such as float4, one of its components. */
    jitcu_type_kind element_kind;
    size_t element_size; /* 0 if the kind is OTHER */
    bool is_const;       /* it points to const */
} jitcu_param;

const jitcu_kernel_info *jitcu_kernel_describe(const jitcu_kernel *kernel);
/* NULL past the last. */
const jitcu_param *jitcu_kernel_param(const jitcu_kernel *kernel, size_t index);
/* Opts in to more dynamic shared memory than the 48 KB that a block has by default. */
jitcu_error *jitcu_kernel_allow_shared(jitcu_kernel *kernel, size_t dynamic_bytes);

/* ---- Launches ---- */

typedef struct jitcu_launch_options {
    size_t size;
    unsigned grid[3], block[3]; /* x, y, z; a y or z of 0 counts as 1 */
    size_t shared_bytes;        /* dynamic */
    bool cooperative;           /* the kernel may synchronize its whole grid */
    void *user;                 /* for jitcu_launch_user */
} jitcu_launch_options;

typedef struct jitcu_arg {
    const void *value;
    size_t size;
} jitcu_arg;

/* clang-format off */
#define JITCU_ARG(variable) {&(variable), sizeof(variable)}
/* clang-format on */

/* Runs the kernel to its end, compiling it first if need be. The number and sizes of the arguments
 * are checked. A pointer may point to any memory of the process: nothing is copied. */
jitcu_error *jitcu_launch(jitcu_kernel *kernel, const jitcu_launch_options *options,
                          const jitcu_arg *args, size_t count);

/* In a function of jitcu_context_define, the `user` of the launch that called it. Else NULL. */
void *jitcu_launch_user(void);

typedef struct jitcu_kernel_stats {
    size_t size;
    uint64_t launches;
    double run_seconds, compile_seconds;
    /* The rest describe the latest launch. */
    unsigned block[3];
    size_t shared_bytes;         /* dynamic */
    jitcu_engine engine;         /* AUTO before the first launch */
    const char *fallback_reason; /* NULL, or why the SIMD engine could not take the kernel */
} jitcu_kernel_stats;

/* The caller sets stats->size. */
void jitcu_kernel_get_stats(jitcu_kernel *kernel, jitcu_kernel_stats *stats);

/* ---- Memory ----
 * Kernels can use the host's own buffers. Memory from here is aligned, padded and backed by huge
 * pages; copies stay inside it; and the checker knows its bounds. The host can read all kinds. */

typedef enum jitcu_memory_kind {
    JITCU_MEMORY_DEVICE,
    JITCU_MEMORY_PINNED,
    JITCU_MEMORY_MANAGED,
    /* The rest do not come from jitcu_alloc. */
    JITCU_MEMORY_REGISTERED, /* the host's own, after jitcu_register */
    JITCU_MEMORY_HEAP,       /* from malloc in a kernel */
    JITCU_MEMORY_VARIABLE,   /* __device__ */
    JITCU_MEMORY_CONSTANT,   /* __constant__ */
    JITCU_MEMORY_TEXTURE     /* what a texture object points to */
} jitcu_memory_kind;

/* Aligned to 256 bytes and not cleared. Size 0 gives NULL. */
jitcu_error *jitcu_alloc(jitcu_context *context, jitcu_memory_kind kind, size_t size,
                         void **memory);
/* Accepts NULL. Anything else that jitcu_alloc did not give is an error, and harms nothing. */
jitcu_error *jitcu_free(jitcu_context *context, void *memory);
/* Makes the bounds of a host buffer known. It may not overlap known memory. */
jitcu_error *jitcu_register(jitcu_context *context, void *memory, size_t size);
jitcu_error *jitcu_unregister(jitcu_context *context, void *memory);

/* memmove and memset, but a range that starts in known memory must also end there. */
jitcu_error *jitcu_copy(jitcu_context *context, void *to, const void *from, size_t size);
jitcu_error *jitcu_fill(jitcu_context *context, void *to, int byte, size_t size);

/* ---- The compiler's stages ---- */

typedef enum jitcu_stage {
    JITCU_STAGE_FRONTEND,  /* LLVM IR as the frontend made it */
    JITCU_STAGE_SCALAR,    /* normalized, for one thread */
    JITCU_STAGE_VECTOR,    /* as the engine rewrote it, for a whole block */
    JITCU_STAGE_OPTIMIZED, /* what the code generator is given */
    JITCU_STAGE_ASM,
    JITCU_STAGE_PTX,
    JITCU_STAGE_REMARKS /* what the engine made of each source line, and why */
} jitcu_stage;

typedef struct jitcu_text_options {
    size_t size;
    jitcu_stage stage;
    const jitcu_kernel *kernel; /* by default, all of the module's */
    unsigned block[3];          /* the shape to compile for; by default 256 x 1 x 1 */
    unsigned grid[3];           /* if given, the variant that is tuned for this grid */
} jitcu_text_options;

/* The caller releases the text with free(). */
jitcu_error *jitcu_module_text(jitcu_module *module, const jitcu_text_options *options,
                               char **text);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
#endif
