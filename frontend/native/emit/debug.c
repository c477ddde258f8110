/* debug.c: debug information. Device code always has its lines, which profiles and findings point
 * to, and host code has them for the checker. With -g, both also describe variables and types. */
#include "frontend/native/emit/emitter.h"

#include <limits.h>
#include <llvm-c/DebugInfo.h>
#include <unistd.h>

typedef LLVMMetadataRef Node;

/* DWARF's numbers. */
enum { TAG_REFERENCE = 0x10, TAG_STRUCTURE = 0x13, TAG_CONST = 0x26, TAG_VOLATILE = 0x35 };
enum { ENCODING_BOOLEAN = 2, ENCODING_FLOAT = 4, ENCODING_SIGNED = 5, ENCODING_UNSIGNED = 7 };

#define TEXT(string) (string), strlen(string)

static Node describe_type(Emitter *e, const Type *type);

static Node describe_file(Emitter *e, const char *path)
{
    Node file = string_map_get(&e->debug_files, TEXT(path));
    if (!file) {
        file = LLVMDIBuilderCreateFile(e->debug, TEXT(path), TEXT(e->folder));
        string_map_put(e->arena, &e->debug_files, TEXT(path), file);
    }
    return file;
}

static void add_flag(Emitter *e, const char *name, unsigned value)
{
    LLVMAddModuleFlag(e->module, LLVMModuleFlagBehaviorWarning, TEXT(name),
                      LLVMValueAsMetadata(constant_i32(e, value)));
}

void debug_open(Emitter *e)
{
    const FrontendInput *input = e->unit->input;
    if (e->side == HOST && !input->debug && !input->host_lines)
        return;
    char folder[PATH_MAX];
    e->folder = getcwd(folder, sizeof folder) ? arena_strdup(e->arena, folder) : "";
    e->debug = LLVMCreateDIBuilder(e->module);
    e->debug_unit = LLVMDIBuilderCreateCompileUnit(
        e->debug,
        e->unit->is_c ? LLVMDWARFSourceLanguageC11 : LLVMDWARFSourceLanguageC_plus_plus_14,
        describe_file(e, input->path), TEXT("jitcu"), !input->debug, "", 0, 0, "", 0,
        input->debug ? LLVMDWARFEmissionFull : LLVMDWARFEmissionLineTablesOnly, 0, false, false, "",
        0, "", 0);
    add_flag(e, "Debug Info Version", LLVMDebugMetadataVersion());
}

void debug_finish(Emitter *e)
{
    if (!e->debug)
        return;
    LLVMDIBuilderFinalize(e->debug);
    LLVMDisposeDIBuilder(e->debug);
    e->debug = NULL;
}

typedef VEC(Node) Nodes;

static Node describe_member(Emitter *e, const Member *member, Node record, Node file)
{
    const char *name = member->name ? member->name->text : "";
    Node type = describe_type(e, member->type);
    uint64_t start = 8 * member->offset;
    if (member->is_bit_field)
        return LLVMDIBuilderCreateBitFieldMemberType(e->debug, record, TEXT(name), file, 0,
                                                     member->bit_width, start + member->bit_offset,
                                                     start, LLVMDIFlagZero, type);
    return LLVMDIBuilderCreateMemberType(e->debug, record, TEXT(name), file, 0,
                                         8 * type_size(member->type), 0, start, LLVMDIFlagZero,
                                         type);
}

/* A placeholder stands for the record while its members, which may point to it, are described. */
static Node describe_record(Emitter *e, const Tag *tag, const char *name, Node file, unsigned line)
{
    if (!tag->is_complete || e->debug_depth == LIMIT_NESTING)
        return LLVMDIBuilderCreateForwardDecl(e->debug, TAG_STRUCTURE, TEXT(name), NULL, file, line,
                                              0, 0, 0, "", 0);
    Node placeholder = LLVMDIBuilderCreateReplaceableCompositeType(
        e->debug, TAG_STRUCTURE, TEXT(name), NULL, file, line, 0, 8 * tag->size, 0, LLVMDIFlagZero,
        "", 0);
    map_put(e->arena, &e->debug_tags, tag, placeholder);
    Nodes members = {0};
    e->debug_depth++;
    VEC_EACH (member, tag->members)
        if (member->name || !member->is_bit_field)
            VEC_PUSH(e->arena, members, describe_member(e, member, placeholder, file));
    e->debug_depth--;
    Node record =
        tag->is_union
            ? LLVMDIBuilderCreateUnionType(e->debug, NULL, TEXT(name), file, line, 8 * tag->size, 0,
                                           LLVMDIFlagZero, members.items, members.count, 0, "", 0)
            : LLVMDIBuilderCreateStructType(e->debug, NULL, TEXT(name), file, line, 8 * tag->size,
                                            0, LLVMDIFlagZero, NULL, members.items, members.count,
                                            0, NULL, "", 0);
    LLVMMetadataReplaceAllUsesWith(placeholder, record);
    return record;
}

static Node describe_enum(Emitter *e, const Tag *tag, const char *name, Node file, unsigned line)
{
    Nodes values = {0};
    VEC_EACH (item, tag->enumerators)
        VEC_PUSH(e->arena, values,
                 LLVMDIBuilderCreateEnumerator(e->debug, TEXT(item->name->text), item->value,
                                               !type_is_signed(tag->type)));
    return LLVMDIBuilderCreateEnumerationType(e->debug, NULL, TEXT(name), file, line,
                                              8 * type_size(tag->type), 0, values.items,
                                              values.count, describe_type(e, tag->underlying));
}

static Node describe_tag(Emitter *e, const Tag *tag)
{
    Node node = map_get(&e->debug_tags, tag);
    if (node)
        return node;
    Place place = source_place(e->unit, tag->at->where);
    node = (tag->type->kind == TYPE_ENUM ? describe_enum : describe_record)(
        e, tag, tag->name ? tag->name->text : "", describe_file(e, place.file), place.line);
    map_put(e->arena, &e->debug_tags, tag, node);
    return node;
}

static Node describe_basic(Emitter *e, const Type *type)
{
    unsigned encoding =
        type->kind == TYPE_BOOL ? ENCODING_BOOLEAN
        : type_is_real(type)
            ? ENCODING_FLOAT
            : (type_is_signed(type) ? ENCODING_SIGNED : ENCODING_UNSIGNED) + (type_size(type) == 1);
    const char *name = type_text(e->arena, type);
    return LLVMDIBuilderCreateBasicType(e->debug, TEXT(name), 8 * type_size(type), encoding,
                                        LLVMDIFlagZero);
}

static Node describe_array(Emitter *e, const Type *type)
{
    Node range = LLVMDIBuilderGetOrCreateSubrange(e->debug, 0,
                                                  type->run_time_size ? -1 : (int64_t)type->number);
    return LLVMDIBuilderCreateArrayType(e->debug, 8 * type_size(type), 0,
                                        describe_type(e, type->base), &range, 1);
}

/* Only the result is described; a debugger takes the parameters from the function itself. */
static Node describe_signature(Emitter *e, const Type *type)
{
    Node result = e->unit->input->debug ? describe_type(e, type->base) : NULL;
    return LLVMDIBuilderCreateSubroutineType(e->debug, NULL, &result, 1, LLVMDIFlagZero);
}

static Node describe_type(Emitter *e, const Type *type)
{
    if (type->kind == TYPE_ARRAY)
        return describe_array(e, type);
    if (type->qualifiers)
        return LLVMDIBuilderCreateQualifiedType(e->debug,
                                                type->qualifiers & CONST ? TAG_CONST : TAG_VOLATILE,
                                                describe_type(e, type->bare));
    if (type->kind == TYPE_POINTER)
        return LLVMDIBuilderCreatePointerType(e->debug, describe_type(e, type->base), 64, 0, 0, "",
                                              0);
    if (type->kind == TYPE_REFERENCE)
        return LLVMDIBuilderCreateReferenceType(e->debug, TAG_REFERENCE,
                                                describe_type(e, type->base));
    if (type->kind == TYPE_FUNCTION)
        return describe_signature(e, type);
    return type->tag                 ? describe_tag(e, type->tag)
           : type->kind == TYPE_VOID ? NULL
                                     : describe_basic(e, type);
}

void debug_function(Emitter *e, const Function *function)
{
    if (!e->debug || function->flags & FUNCTION_NO_DEBUG)
        return;
    const Token *opening = function->bodies[e->side]->block->at;
    Place place = source_place(e->unit, function->at->where);
    Node file = describe_file(e, place.file);
    size_t length;
    const char *symbol = LLVMGetValueName2(e->frame.function, &length);
    e->frame.file = place.file;
    e->frame.scope = LLVMDIBuilderCreateFunction(
        e->debug, file, TEXT(function->name->text), symbol,
        name_is(function->name, symbol) ? 0 : length, file, place.line,
        describe_signature(e, function->type), function->flags & FUNCTION_INTERNAL, true,
        source_place(e->unit, opening->where).line, LLVMDIFlagPrototyped, !e->unit->input->debug);
    LLVMSetSubprogram(e->frame.function, e->frame.scope);
}

static Node describe_place(Emitter *e, const Token *at)
{
    Place place = source_place(e->unit, at->where);
    Node scope = e->frame.scope;
    if (place.file != e->frame.file)
        scope =
            LLVMDIBuilderCreateLexicalBlockFile(e->debug, scope, describe_file(e, place.file), 0);
    return LLVMDIBuilderCreateDebugLocation(e->context, place.line, place.column, scope, NULL);
}

void debug_at(Emitter *e, const Token *at)
{
    e->at = at;
    if (e->frame.scope)
        LLVMSetCurrentDebugLocation2(e->builder, describe_place(e, at));
}

void debug_enter_block(Emitter *e, const Token *at)
{
    if (!e->frame.scope || !e->unit->input->debug)
        return;
    Place place = source_place(e->unit, at->where);
    e->frame.scope = LLVMDIBuilderCreateLexicalBlock(
        e->debug, e->frame.scope, describe_file(e, e->frame.file), place.line, place.column);
}

void debug_local(Emitter *e, const Variable *variable, Value storage, unsigned position)
{
    if (!e->frame.scope || !e->unit->input->debug || !variable->name || LLVMIsConstant(storage))
        return;
    Place place = source_place(e->unit, variable->at->where);
    Node file = describe_file(e, place.file), type = describe_type(e, variable->type);
    const char *name = variable->name->text;
    Node node =
        position
            ? LLVMDIBuilderCreateParameterVariable(e->debug, e->frame.scope, TEXT(name), position,
                                                   file, place.line, type, false, LLVMDIFlagZero)
            : LLVMDIBuilderCreateAutoVariable(e->debug, e->frame.scope, TEXT(name), file,
                                              place.line, type, false, LLVMDIFlagZero, 0);
    LLVMDIBuilderInsertDeclareRecordAtEnd(
        e->debug, storage, node, LLVMDIBuilderCreateExpression(e->debug, NULL, 0),
        describe_place(e, variable->at), LLVMGetInsertBlock(e->builder));
}

void debug_global(Emitter *e, const Variable *variable, Value global)
{
    if (!e->debug || !e->unit->input->debug || (e->side == HOST && variable->space != SPACE_HOST))
        return;
    Place place = source_place(e->unit, variable->at->where);
    Value owner = variable->owner ? map_get(&e->globals, variable->owner) : NULL;
    Node scope = owner && LLVMGetSubprogram(owner) ? LLVMGetSubprogram(owner) : e->debug_unit;
    Node node = LLVMDIBuilderCreateGlobalVariableExpression(
        e->debug, scope, TEXT(variable->name->text), "", 0, describe_file(e, place.file),
        place.line, describe_type(e, variable->type), variable->is_internal,
        LLVMDIBuilderCreateExpression(e->debug, NULL, 0), NULL, 0);
    LLVMGlobalSetMetadata(global, LLVMGetMDKindIDInContext(e->context, TEXT("dbg")), node);
}
