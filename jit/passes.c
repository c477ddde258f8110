/* passes.c: the pass lists. They are short on purpose: `default<O2>` takes five times as long for
 * little more speed. A scalar list must not thread jumps or unswitch loops, which would copy
 * barriers, nor make vectors or calls to memset. */
#include "jit/passes.h"

/* One round; LLVM's own pipelines ask for no more. */
#define INSTCOMBINE "instcombine<no-verify-fixpoint>"

#define PROMOTE "function(lower-expect,sroa<modify-cfg>,lower-constant-intrinsics)"
#define GIANT_SCALAR "function(early-cse,simplifycfg)"
#define GIANT_VECTOR "globaldce,function(simplifycfg)"

static const KernelEffort quick = {
    .promote = PROMOTE,
    .giant_scalar = GIANT_SCALAR,
    .giant_vector = GIANT_VECTOR,
    .scalar = "function(sroa<modify-cfg>,early-cse,simplifycfg," INSTCOMBINE ",simplifycfg)",
    .vector = "globaldce,function(sroa<modify-cfg>,early-cse," INSTCOMBINE ",simplifycfg)",
    .code_generation = LLVMCodeGenLevelLess,
};

static const KernelEffort hot = {
    .promote = PROMOTE,
    .giant_scalar = GIANT_SCALAR,
    .giant_vector = GIANT_VECTOR,
    .scalar = "function(sroa<modify-cfg>,early-cse<memssa>,simplifycfg," INSTCOMBINE ","
              "loop-mssa(loop-rotate,licm),loop(loop-deletion,loop-unroll-full),"
              "sroa<modify-cfg>,early-cse<memssa>," INSTCOMBINE ",adce,simplifycfg)",
    .vector = "globaldce,function(sroa<modify-cfg>,early-cse<memssa>," INSTCOMBINE ",simplifycfg,"
              "loop(loop-unroll-full),loop-mssa(licm),gvn," INSTCOMBINE ",adce,simplifycfg)",
    .code_generation = LLVMCodeGenLevelDefault,
};

static const KernelEffort debugging = {
    .promote = "function(lower-expect,lower-constant-intrinsics)",
    .giant_scalar = "function(unreachableblockelim)",
    .giant_vector = "globaldce",
    .scalar = "function(unreachableblockelim)",
    .vector = "globaldce",
    .code_generation = LLVMCodeGenLevelNone,
};

const KernelEffort *kernel_effort(const JitVariant *variant)
{
    if (variant->debug && variant->engine != JIT_ENGINE_SIMD)
        return &debugging;
    return variant->assume.hot ? &hot : &quick;
}

static const HostEffort host = {
    .passes =
        "globaldce,function(lower-expect,sroa<modify-cfg>,early-cse,simplifycfg),"
        "cgscc(inline,function(sroa<modify-cfg>,early-cse," INSTCOMBINE ",simplifycfg)),"
        "globaldce,function(lower-constant-intrinsics,loop-mssa(loop-rotate,licm),simplifycfg)",
    .code_generation = LLVMCodeGenLevelLess,
};

static const HostEffort host_debugging = {
    .passes = "always-inline,globaldce",
    .code_generation = LLVMCodeGenLevelNone,
};

const HostEffort *host_effort(bool debug)
{
    return debug ? &host_debugging : &host;
}
