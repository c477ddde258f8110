/* jit.h: bitcode in, machine code out. All that the runtime sees of this layer, with engine.h and
 * cache/cache.h.
 *
 * A Jit owns a target and a cache. A JitModule is device code, described but not yet compiled. A
 * JitCode is one variant of one kernel. A JitProgram is host code. Free them in the reverse order.
 * Any thread may call any function, on the same objects too, unless it says otherwise. A function
 * that takes `diag` returns NULL or false after saying why there; it lets no panic out.
 * The functions that free accept NULL. */
#ifndef JIT_JIT_H
#define JIT_JIT_H

#include "jit/cache/cache.h"
#include "jit/engine.h"
#include "support/common.h"
#include "support/diag.h"

typedef struct Jit Jit;
typedef struct JitModule JitModule;
typedef struct JitProgram JitProgram;

/* ---- Contexts ---- */

typedef struct JitOptions {
    const char *cpu;          /* such as "x86-64-v3"; NULL for the host's */
    const char *cache_folder; /* NULL for no cache; see cache_default_folder */
} JitOptions;

/* Refuses a CPU that is unknown, or whose code this machine could not run. */
Jit *jit_create(const JitOptions *options, Diagnostics *diag);
void jit_free(Jit *jit);
const Target *jit_target(const Jit *jit);
/* Never NULL: without a folder it is a cache that holds nothing. */
Cache *jit_cache(Jit *jit);

/* ---- Modules ---- */

/* Gives the address of a function that the code declares and does not define, or NULL. */
typedef struct JitResolver {
    void *(*find)(void *user, const char *name);
    void *user;
} JitResolver;

typedef struct JitModuleInput {
    /* Each is an image (support/image.h; its size may be SIZE_MAX), bitcode, or textual IR.
     * They are copied and linked into one module. */
    const Bytes *images;
    size_t image_count;
    JitResolver services;  /* must outlive the module */
    uint64_t max_shared;   /* bytes of static shared memory for a kernel; 0 for no limit */
    uint64_t max_constant; /* bytes of __constant__ variables for an image; likewise */
    uint64_t max_params;   /* bytes of arguments for a kernel; likewise */
} JitModuleInput;

typedef enum JitParamKind {
    JIT_PARAM_INTEGER,
    JIT_PARAM_FLOAT,
    JIT_PARAM_POINTER,
    JIT_PARAM_STRUCT
} JitParamKind;

typedef struct JitParam {
    const char *name; /* "" if the IR does not say */
    /* "float const*": from the mangled name, else the attribute "jitcu.type", else as far as the
     * IR's own type tells, as in "void*". */
    const char *type;
    JitParamKind kind;
    uint32_t size, offset; /* within JitLaunch.params */
} JitParam;

/* A __shared__ variable. The one for all `extern __shared__` arrays comes last, with size 0. */
typedef struct JitSharedArray {
    const char *name;      /* as in the source: "tile" */
    uint32_t offset, size; /* from JitBlock.shared */
} JitSharedArray;

/* In device code, the value of a pointer to a kernel is the address of its JitKernel. */
typedef struct JitKernel {
    JitModule *module;
    const char *name;      /* as the image has it: "_Z5scaleIfEvPT_i" */
    const char *readable;  /* "scale<float>" */
    const char *signature; /* "scale<float>(float*, int)" */
    Place place;           /* of its definition, without source_line */
    size_t image;          /* which input defined it */
    const JitParam *params;
    uint32_t param_count, params_size; /* the block of arguments must be 16-byte aligned */
    const JitSharedArray *shared_arrays;
    uint32_t shared_array_count;
    uint32_t static_shared;           /* bytes, as a GPU counts them */
    uint32_t dynamic_shared_offset;   /* static_shared, rounded up for alignment */
    uint64_t local_bytes;             /* of the arrays that a thread declares; see JitCode too */
    uint32_t max_threads, min_blocks; /* __launch_bounds__; 0 where not given */
    bool syncs_grid;
    bool polls; /* it has a loop that may spin until someone else writes to memory */
} JitKernel;

typedef enum JitSpace {
    JIT_SPACE_GLOBAL,   /* __device__, __managed__, and static locals */
    JIT_SPACE_CONSTANT, /* __constant__ */
    JIT_SPACE_LITERAL   /* strings, virtual tables and the like: read-only, and without a name */
} JitSpace;

typedef struct JitVariable {
    const char *name, *readable;
    size_t image;
    uint64_t size;
    uint32_t alignment;
    JitSpace space;
    bool managed;
    void *address; /* NULL until the caller sets it, or jit_module_initialize does */
} JitVariable;

/* Describes the kernels and variables, and checks limits and undefined names. Compiles nothing. */
JitModule *jit_module_load(Jit *jit, const JitModuleInput *input, Diagnostics *diag);
void jit_module_free(JitModule *module);
/* Whether an image uses a function or variable that neither it nor the services define. */
bool jit_image_needs_others(Bytes image, JitResolver services);

size_t jit_kernel_count(const JitModule *module);
const JitKernel *jit_kernel_at(const JitModule *module, size_t index);
size_t jit_variable_count(const JitModule *module);
JitVariable *jit_variable_at(JitModule *module, size_t index);

/* By `name`, as the given image sees it: its own static one, else an external one. NULL if none. */
const JitKernel *jit_find_kernel(const JitModule *module, size_t image, const char *name);
JitVariable *jit_find_variable(JitModule *module, size_t image, const char *name);

/* Gives storage (256-byte aligned, padded) to each variable whose address the caller has not set,
 * then writes every initial value. Addresses must not change afterwards. Comes before the first
 * jit_compile, and may come again to reset the values. Not beside other calls on the module. */
bool jit_module_initialize(JitModule *module, Diagnostics *diag);

/* ---- Kernels ---- */

typedef enum JitEngineChoice {
    JIT_ENGINE_AUTO,
    JIT_ENGINE_SIMD,
    JIT_ENGINE_SCALAR
} JitEngineChoice;

typedef enum JitInstrument {
    JIT_INSTRUMENT_NONE,
    JIT_INSTRUMENT_PROFILE,
    JIT_INSTRUMENT_CHECK,
    JIT_INSTRUMENT_REGISTERS /* no events: only the form that registers are estimated on */
} JitInstrument;

/* An integer or float parameter that every launch of a variant passes the same bits for. */
typedef struct JitFoldedParam {
    uint32_t param; /* its index */
    uint64_t bits;  /* zero-extended */
} JitFoldedParam;

/* A zeroed one is a plain compilation. */
typedef struct JitVariant {
    JitEngineChoice engine;
    Assumptions assume;
    const JitFoldedParam *folded;
    size_t folded_count;
    JitInstrument instrument;
    bool debug; /* for gdb: nothing is optimized away, and `auto` means the scalar engine */
} JitVariant;

typedef struct JitCode {
    const Engine *engine;
    EngineCode code;
    const char *fallback; /* NULL, or why `auto` chose the scalar engine */
    uint64_t local_bytes; /* of a thread's variables that stayed in memory */
    Bytes sites;          /* the instrumenter's description of its events; 16-byte aligned */
    bool cached;          /* it came from the disk */
} JitCode;

/* Each call makes, or reads from the cache, new code; the caller remembers its variants. */
JitCode *jit_compile(const JitKernel *kernel, const JitVariant *variant, Diagnostics *diag);
void jit_code_free(JitCode *code);

/* An estimate of the registers that a GPU would give each thread; 0 if it does not compile. */
unsigned jit_kernel_registers(const JitKernel *kernel);

/* The size of the frame for a block of so many threads, JitBlock included, shared memory not. */
static inline uint64_t jit_frame_bytes(const JitCode *code, uint32_t threads)
{
    const EnginePlan *plan = &code->code.plan;
    return FRAME_STATE_OFFSET + plan->state_bytes +
           plan->warp_state_bytes * divide_up(threads, WARP_SIZE);
}

/* ---- Stages, for people to read ---- */

typedef enum JitStage {
    JIT_STAGE_FRONTEND,  /* as the frontend wrote it */
    JIT_STAGE_SCALAR,    /* normalized: what an engine is given */
    JIT_STAGE_VECTOR,    /* what the engine made of it */
    JIT_STAGE_OPTIMIZED, /* what the code generator is given */
    JIT_STAGE_ASM,
    JIT_STAGE_PTX
} JitStage;

typedef struct JitStageRequest {
    JitStage stage;
    const JitKernel *kernel; /* NULL for all of the module's, as one valid text */
    JitVariant variant;
    Diagnostics *remarks; /* NULL, or where to explain the engine's decisions, at any stage */
    unsigned arch;        /* for PTX, such as 900; 0 for the image's own */
    /* Source lines are quoted from their files, or from here for the one file of this name. */
    const char *source_name;
    Bytes source;
} JitStageRequest;

/* The caller frees the text with free(). The module need not be initialized. */
char *jit_stage_text(JitModule *module, const JitStageRequest *request, Diagnostics *diag);

/* ---- Host programs ---- */

/* How a program's kernels will be compiled, so that idle cores can start on them early. */
typedef struct JitForecast {
    unsigned spare_threads; /* 0 to leave each kernel until its launch */
    JitResolver services;
    JitVariant variant; /* but for the block's shape */
} JitForecast;

typedef struct JitProgramInput {
    const Bytes *bitcode; /* one for each translation unit */
    size_t bitcode_count;
    const char *const *libraries; /* "m" for libm.so, or a path to a shared library */
    size_t library_count;
    const char *const *library_folders;
    size_t library_folder_count;
    /* Asked first. Then come the process, the libraries, and libm, libstdc++ and OpenMP. */
    JitResolver resolver;
    bool debug;
    bool announce_callers; /* tell the checker the line of each cudaMalloc and cudaFree */
    JitForecast forecast;
} JitProgramInput;

/* Compiles and links what `main` and the constructors can reach. Runs nothing. */
JitProgram *jit_program_load(Jit *jit, const JitProgramInput *input, Diagnostics *diag);
/* Runs the constructors, then main, and returns its status. Destructors and atexit handlers are
 * the C library's to run: in exit(), whoever calls it, or in jit_program_free. */
int jit_program_run(JitProgram *program, int argc, char **argv);
void jit_program_free(JitProgram *program);

/* A position-independent object file that runs on any CPU of this family. `level` is that of -O. */
bool jit_emit_object(Jit *jit, Bytes host_bitcode, Bytes image, unsigned level, Arena *arena,
                     Bytes *object, Diagnostics *diag);

#endif
