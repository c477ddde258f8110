/* ptx.c: tests what inline PTX is refused with. What it computes is in conformance/ptx. */
#include "jit/ptx/ptx.h"
#include "jit/llvm/versions.h"

#include <setjmp.h>

#include <cmocka.h>
#include <llvm-c/Analysis.h>

/* $0 is a 32-bit result, $1 a 32-bit input and $2 a pointer. The statement stands in a loop. */
static const char module_template[] =
    "define i32 @f(i32 %%x, ptr %%p) !dbg !3 {\n"
    "entry:\n  br label %%loop\n"
    "loop:\n  %%i = phi i32 [%%x, %%entry], [%%r, %%loop]\n"
    "  %%r = call i32 asm \"%s\", \"=r,r,l\"(i32 %%i, ptr %%p), !dbg !4\n"
    "  %%done = icmp eq i32 %%r, 0\n  br i1 %%done, label %%end, label %%loop\n"
    "end:\n  ret i32 %%r\n}\n"
    "!llvm.module.flags = !{!0}\n!llvm.dbg.cu = !{!1}\n"
    "!0 = !{i32 2, !\"Debug Info Version\", i32 3}\n"
    "!1 = distinct !DICompileUnit(language: DW_LANG_C99, file: !2, emissionKind: LineTablesOnly)\n"
    "!2 = !DIFile(filename: \"k.cu\", directory: \".\")\n"
    "!3 = distinct !DISubprogram(name: \"f\", file: !2, unit: !1, spFlags: DISPFlagDefinition)\n"
    "!4 = !DILocation(line: 12, column: 5, scope: !3)\n";

/* Returns the message, or "" after checking that the result is valid IR. */
static const char *translate(Arena *arena, const char *ptx)
{
    const char *text = arena_printf(arena, module_template, ptx);
    LLVMContextRef context = LLVMContextCreate();
    char *problem = NULL;
    LLVMModuleRef module = version_parse_text(context, (Bytes){text, strlen(text)}, &problem);
    assert_non_null(module);
    Diagnostics diag = {0};
    if (ptx_translate(module, &diag))
        assert_false(LLVMVerifyModule(module, LLVMPrintMessageAction, NULL));
    Text said = {0};
    diag_render(&diag, &said);
    const char *message = arena_strdup(arena, said.chars ? said.chars : "");
    text_free(&said);
    diag_free(&diag);
    LLVMContextDispose(context);
    return message;
}

static void what_is_not_supported_is_named_with_its_line(void **state)
{
    static const char *const cases[][2] = {
        {"wgmma.fence.sync.aligned;", "'wgmma.fence.sync.aligned' is not supported"},
        {"add.relu.s32 $0, $1, 1;", "'add.relu.s32' is not supported"},
        {"add.rz.f64 $0, $2, $2;", "'add.rz.f64' is not supported"},
        {"add.s32 $0, $1;", "with 2 operands"},
        {"mov.u32 $0, %envreg3;", "'%envreg3' is not a declared register"},
        {"{ .reg .u32 t; } mov.u32 t, 1;", "'t' is not a declared register"},
        {"mov.u32 4, $1;", "must be a register"},
        {"ld.global.u32 $0, $2;", "needs an address"},
        {"ld.v4.u32 {$0, _}, [$2];", "a list of 4 registers"},
        {"addc.u32 $0, $1, 0;", "a carry that nothing before it sets"},
        {"bar.sync 1, 64;", "only some threads"},
        {"bra elsewhere;", "a label of the same asm statement"},
        {".shared .u32 s;", "the directive '.shared'"},
        {"mov.u32 $0, $1", "expected ';'"},
        {"}", "closes no block"},
    };
    (void)state;
    Arena arena = {0};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *message = translate(&arena, cases[i][0]);
        if (!starts_with(message, "k.cu:12:5: error: inline PTX: ") ||
            !strstr(message, cases[i][1]))
            fail_msg("%s gave: %s", cases[i][0], message);
    }
    arena_free(&arena);
}

/* Whatever an instruction is combined with, it is refused or it gives valid IR. */
static void odd_types_and_operands_never_give_broken_ir(void **state)
{
    static const char *const names[] = {
        "add",       "addc.cc",    "mul.wide",    "mad.hi",    "mul24.hi",  "fma.rz",
        "rsqrt.ftz", "ex2",        "cvt",         "cvt.rzi",   "cvt.sat",   "cvt.rm",
        "set.lt",    "setp.lo.or", "slct",        "selp",      "mov",       "shf.l",
        "prmt.ecl",  "bfe",        "bfind",       "dp2a.hi",   "vshl.sat",  "vadd4",
        "ld.v2",     "st.cg.v2",   "ld.acquire",  "atom.cas",  "atom.add",  "red.exch",
        "cp.async",  "shfl.idx",   "vote.ballot", "match.all", "redux.min", "bar.red.or",
        "bar.warp",  "activemask", "testp",       "copysign",
    };
    static const char *const types[] = {"",     ".pred", ".b8",  ".s8",  ".u16",   ".s32", ".b32",
                                        ".u64", ".f16",  ".f32", ".f64", ".f16x2", ".bf16"};
    static const char *const operands[] = {"$0", "$1",  "$2",     "!$1",
                                           "-3", "1.5", "[$2+4]", "{$0, $1}"};
    (void)state;
    unsigned seed = 1;
    for (int round = 0; round < 3000; round++) {
        Arena arena = {0};
        const char *ptx = arena_printf(&arena, "%s%s%s%s ", round % 4 ? "" : "@$1 ",
                                       names[rand_r(&seed) % COUNT_OF(names)],
                                       types[rand_r(&seed) % COUNT_OF(types)],
                                       round % 3 ? "" : types[rand_r(&seed) % COUNT_OF(types)]);
        for (int count = 1 + rand_r(&seed) % 4; count > 0; count--)
            ptx = arena_printf(&arena, "%s%s%s", ptx, operands[rand_r(&seed) % COUNT_OF(operands)],
                               count > 1 ? ", " : ";");
        translate(&arena, ptx);
        arena_free(&arena);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_not_supported_is_named_with_its_line),
        cmocka_unit_test(odd_types_and_operands_never_give_broken_ir),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
