/* module.h: the inside of a JitModule, and the steps that load one.
 * A loaded module holds no LLVM object: only its bitcode and what was learned from it. A `symbol`
 * is a name in that bitcode, which differs from the user's where several images were linked. */
#ifndef JIT_MODULE_MODULE_H
#define JIT_MODULE_MODULE_H

#include "jit/ir/ir.h"
#include "jit/jit.h"
#include "support/map.h"

enum { ADDRESS_SPACE_SHARED = 3, ADDRESS_SPACE_CONSTANT = 4 };

/* Code that takes a function's address gets that of a variable with this before its name. */
#define ADDRESS_PREFIX "address.of."
#define GRID_SYNC_FUNCTION "__jitcu_grid_sync"

typedef VEC(const char *) Symbols;

/* Where a kernel or a variable was defined. */
typedef struct Origin {
    const char *name;
    size_t image;
    bool is_static;
} Origin;

typedef struct Kernel {
    JitKernel public;
    const char *symbol;
    bool is_static;
    Symbols indirect_callees; /* all that its calls through pointers may reach */
    Symbols shared_symbols;   /* one for each of public.shared_arrays that has a size */
} Kernel;

/* An address within an initial value: that of `symbol` is added to the 8 bytes at `offset`. */
typedef struct Relocation {
    uint64_t offset;
    const char *symbol;
} Relocation;

typedef struct Variable {
    JitVariable public;
    const char *symbol;
    bool is_static;
    char *initial; /* NULL if it is all zeros */
    VEC(Relocation) relocations;
    void *storage; /* NULL unless the module allocated it */
} Variable;

struct JitModule {
    Jit *jit;
    Arena arena;
    Bytes bitcode;
    CacheKey key; /* of the bitcode */
    unsigned arch;
    JitResolver services;
    VEC(Kernel *) kernels;
    VEC(Variable *) variables;
    StringMap variable_of; /* by symbol */
    StringMap token_of;    /* by a function's symbol: the value of a pointer to it */
};

static inline const Kernel *kernel_of(const JitKernel *kernel)
{
    return (const Kernel *)kernel;
}

/* Starts the key of something of one kind that is made from a kernel. */
CacheKey kernel_key(const Kernel *kernel, const char *kind);

/* The address of a variable, a function's token or a service. NULL if it is none of them. */
void *module_resolve(const JitModule *module, const char *symbol);
const Variable *module_variable(const JitModule *module, const char *symbol);

/* A new module with only the kernel and what it can reach, still in NVPTX conventions. Variables
 * are declarations, but for literals, whose values stay visible. NULL after an error. */
LLVMModuleRef module_extract(const Kernel *kernel, LLVMContextRef context);

/* ---- Loading ---- */

typedef struct Loader {
    JitModule *module;
    const JitModuleInput *input;
    Diagnostics *diag;
    Arena scratch;
    Ir ir;             /* all images, linked */
    StringMap origins; /* by symbol; empty if there is only one image */
} Loader;

/* images.c: reads and links the input, and sets the module's bitcode. NULL after an error. */
LLVMModuleRef images_link(Loader *loader, LLVMContextRef context);
Origin images_origin(Loader *loader, LLVMValueRef global);
/* Gives a name to each function and variable that has none, the same one each time. */
void images_name_anonymous(LLVMModuleRef module);

/* These add to the module, and report what is past a limit or undefined. */
void variables_describe(Loader *loader);
void kernels_describe(Loader *loader);

/* NULL, or `name`, filled with the function of vector_math.h that a declaration stands for. The
 * C++ library's headers leave such as llvm.sin.f64 and tgamma. */
enum { MAX_MATH_NAME = 32 };
const char *math_function_for(LLVMValueRef function, char name[static MAX_MATH_NAME]);
/* Whether something defines a function that the module only declares. */
bool is_provided(LLVMValueRef function, JitResolver services);

static inline bool is_kernel(LLVMValueRef function)
{
    return LLVMGetFunctionCallConv(function) == LLVMPTXKernelCallConv &&
           !LLVMIsDeclaration(function);
}

static inline bool is_shared(LLVMValueRef variable)
{
    return LLVMGetPointerAddressSpace(LLVMTypeOf(variable)) == ADDRESS_SPACE_SHARED;
}

/* Lists and notes that are meant for LLVM, such as llvm.used. */
static inline bool is_bookkeeping(LLVMValueRef variable)
{
    const char *section = LLVMGetSection(variable);
    return starts_with(ir_name(variable), "llvm.") ||
           (section && text_equal(section, "llvm.metadata"));
}

#endif
