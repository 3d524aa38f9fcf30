#include "farfield/authoring/export.h"

#include "encoding.h"
#include "export_printer.h"
#include "farfield/authoring/paths.h"
#include "farfield/formats/files.h"
#include "farfield/formats/values.h"
#include "farfield/world/name_index.h"
#include "farfield/world/set_catalog.h"
#include "farfield/world/text.h"
#include "farfield/writing/safe_file.h"
#include "field_writer.h"
#include "yaml_tree.h"

#include <set>

namespace farfield {
namespace {

using yaml::Node;
using yaml::Value;

Status keepRegions(World& world, const std::vector<std::string>& names) {
    const NameIndex index(world.regions);
    for (const std::string& name : names) {
        if (!index.find(name)) {
            return Error{index.lacks("region", name)};
        }
    }
    const std::set<std::string_view> kept(names.begin(), names.end());
    std::erase_if(world.regions, [&kept](const Region& region) { return !kept.contains(region.name); });
    return Done{};
}

void spellOut(CellBox& box, const Grid& grid) {
    const CellBlock block = grid.resolve(box);
    box.rows = {block.min.row, block.max.row};
    box.columns = {block.min.column, block.max.column};
    box.layers = {block.min.layer, block.max.layer};
}

/// Where no source measures them, sets are as large on disk as in memory.
void spellOutDiskBytes(LodGroup& lod) {
    const bool anyGiven = std::any_of(lod.overrides.begin(), lod.overrides.end(),
                                      [](const Override& box) { return box.diskBytes.has_value(); });
    // A figure that an override gives wins over one that follows from any other's bytes, so those go first.
    std::vector<Override> implied;
    for (Override& box : lod.overrides) {
        if (!anyGiven) {
            box.diskBytes = box.bytes;
        } else if (box.bytes) {
            implied.push_back({{box.rows, box.columns, box.layers}, {}, box.bytes});
        }
    }
    lod.overrides.insert(lod.overrides.begin(), implied.begin(), implied.end());
    lod.diskBytes = lod.bytes;
}

void spellOut(Grouping& grouping, const World& world, const Grid& grid) {
    Source& source = grouping.source;
    grouping.grid.origin = grouping.grid.origin.value_or(world.origin);
    grouping.grid.endless = grouping.grid.endless.value_or(world.endless);
    source.featureSize = source.mountainWidth();
    for (CellBox& box : grouping.grid.disabled) {
        spellOut(box, grid);
    }
    const bool measured =
        source.kind == SourceKind::files || (source.kind == SourceKind::terrain && grouping.hasTerrain());
    for (LodGroup& lod : grouping.lods) {
        lod.bytes = usualBytes(grouping, lod);
        lod.pattern = lod.pattern.empty() ? source.pattern : lod.pattern;
        for (Override& box : lod.overrides) {
            spellOut(box, grid);
        }
        if (!lod.diskBytes && !measured) {
            spellOutDiskBytes(lod);
        }
    }
}

void spellOut(World& world) {
    std::vector<Grid> grids;
    for (Grouping& grouping : world.groupings) {
        spellOut(grouping, world, grids.emplace_back(world, grouping.grid));
    }
    for (Blueprint& blueprint : world.blueprints) {
        for (BlueprintCells& box : blueprint.cells) {
            box.layers = box.layers.value_or(IndexRange{0, 0});
        }
    }
    const NameIndex groupings(world.groupings);
    for (Region& region : world.regions) {
        for (RegionCells& box : region.cells) {
            spellOut(box, grids[groupings.find(box.grouping).value_or(0)]);
        }
    }
}

/// Numbers and flags stay what they are, and all else is text.
Value copyOf(const Node& node) {
    Value value{static_cast<Value::Kind>(node.kind), node.text, true};
    if (node.kind == Node::Kind::scalar && !node.quoted) {
        const std::string word = text::lowerCase(node.text);
        const Result<double> number = parseNumber(word);
        const Result<std::int64_t> whole = word.find('.') == std::string::npos ? parseInteger(word) : Error{};
        value.isText = !number && word != "true" && word != "false";
        // Plain digits stay as they are, however many.
        const std::string_view digits = std::string_view(word).substr(word.starts_with('-') ? 1 : 0);
        const bool plain = number && digits.find_first_not_of("0123456789.") == std::string_view::npos &&
                           digits.front() != '.' && digits.back() != '.' &&
                           (digits.front() != '0' || digits.starts_with("0."));
        value.text = value.isText || plain ? node.text
                     : whole               ? std::to_string(*whole)
                     : number              ? spellNumber(*number)
                                           : word;
    }
    for (const Node::Entry& entry : node.entries) {
        value.items.emplace_back(copyOf(*entry.value)).key = entry.key != nullptr ? entry.key->text : "";
    }
    return value;
}

void addOwnKeys(Value& value, const Node& node) {
    if (value.kind == Value::Kind::list && node.kind == Node::Kind::list) {
        for (Value& item : value.items) {
            if (const int place = item.lineage.value_or(-1); place >= 0 && place < std::ssize(node.entries)) {
                addOwnKeys(item, *node.entries[place].value);
            }
        }
    } else if (value.kind == Value::Kind::mapping && node.kind == Node::Kind::mapping && value.key != "blueprints") {
        for (Value& item : value.items) {
            if (const Node::Entry* entry = item.isCollection() ? node.find(item.key) : nullptr) {
                addOwnKeys(item, *entry->value);
            }
        }
        for (const Node::Entry& entry : node.entries) {
            if (entry.key->text.starts_with("x-")) {
                value.items.emplace_back(copyOf(*entry.value)).key = entry.key->text;
            }
        }
    }
}

} // namespace

Result<std::string> exportOf(const Document& document, World world, const ExportRequest& request) {
    const std::string extension = text::lowerCase(request.file.extension().string());
    if (extension != ".json" && extension != ".yaml" && extension != ".yml") {
        return Error{"the name of an export must end in .json or .yaml"};
    }
    if (const Status kept = request.regions ? keepRegions(world, *request.regions) : Done{}; !kept) {
        return kept.error();
    }
    spellOut(world);
    rebasePaths(world, document.path().parent_path(), request.file.parent_path(), AbsolutePaths::makeRelative);

    Value root = valueOf(world, Dialect::exported);
    addOwnKeys(root, *document.tree()->root());
    for (Value& list : root.items) {
        for (Value& region : list.key == "regions" ? std::span(list.items) : std::span<Value>()) {
            region.items.push_back({.kind = Value::Kind::list, .key = "resolved"});
        }
    }

    // Readers skip what is resolved, so it is enough that the rest reads back.
    const Syntax syntax = extension == ".json" ? Syntax::json : Syntax::yaml;
    const Result<std::string> outline = printExport(root, syntax, nullptr);
    if (!outline || !isUtf8(*outline)) {
        return outline ? Error{"a name or path is not UTF-8; save the world in that encoding"} : outline.error();
    }
    if (Document trial = Document::parse(*outline, request.file); !trial.readExport() || !trial.valid()) {
        return Error{"the export would not read back:\n" + trial.refusal().message};
    }
    return printExport(root, syntax, &world);
}

Status writeExport(const std::filesystem::path& file, std::string_view bytes) {
    if (Result<std::string> old = readFile(file); old && (old->size() < 1'000'000 || !looksLikeExport(*old))) {
        const Document::Kind kind = Document::parse(std::move(*old), file).kind();
        if (kind == Document::Kind::world || kind == Document::Kind::scenario) {
            return Error{text::join("this is a ", kind == Document::Kind::world ? "world" : "scenario",
                                    ", which the export would replace; choose another name")};
        }
    }
    std::error_code ignored;
    std::filesystem::create_directories(file.parent_path(), ignored);
    return writeAtomically(file, bytes);
}

} // namespace farfield
