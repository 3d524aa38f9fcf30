#include "farfield/authoring/export.h"

#include "export_printer.h"
#include "farfield/authoring/field_writer.h"
#include "farfield/authoring/objects_writer.h"
#include "farfield/authoring/paths.h"
#include "farfield/formats/files.h"
#include "farfield/formats/values.h"
#include "farfield/formats/yaml_tree.h"
#include "farfield/loading/objects_file.h"
#include "farfield/world/name_index.h"
#include "farfield/world/profiles.h"
#include "farfield/world/set_catalog.h"
#include "farfield/world/tables.h"
#include "farfield/world/text.h"
#include "farfield/world/utf8_path.h"
#include "farfield/writing/safe_file.h"

#include <utf8.h>

#include <set>
#include <utility>

namespace farfield {
namespace {

using yaml::Node;
using yaml::Value;

/// A trigger forgets the regions that are not kept, and goes if they were all that it was for. Returns a warning for
/// each.
std::vector<std::string> trimTriggers(std::vector<Trigger>& triggers, const std::set<std::string_view>& kept) {
    std::vector<std::string> warnings;
    for (Trigger& trigger : std::exchange(triggers, {})) {
        std::string lost;
        for (std::vector<std::string>* regions : {&trigger.load, &trigger.preload}) {
            for (const std::string& name : *regions) {
                lost += kept.contains(name) ? "" : (lost.empty() ? "" : ", ") + text::quote(name);
            }
            std::erase_if(*regions, [&kept](const std::string& name) { return !kept.contains(name); });
        }
        const bool goes =
            !lost.empty() && trigger.blueprints.empty() && trigger.load.empty() && trigger.preload.empty();
        if (!lost.empty()) {
            warnings.push_back(text::join("the trigger ", text::quote(trigger.name),
                                          goes ? " is left out with " : " loses ", lost,
                                          "; adding regions to a running game does not bring that back"));
        }
        if (!goes) {
            triggers.push_back(std::move(trigger));
        }
    }
    return warnings;
}

/// Returns the export's warnings.
Result<std::vector<std::string>> keepRegions(World& world, const std::vector<std::string>& names) {
    const NameIndex index(world.regions);
    for (const std::string& name : names) {
        if (!index.find(name)) {
            return Error{index.notFoundMessage("region", name)};
        }
    }
    const std::set<std::string_view> kept(names.begin(), names.end());
    std::erase_if(world.regions, [&kept](const Region& region) { return !kept.contains(region.name); });
    return trimTriggers(world.triggers, kept);
}

void fillInDefaults(CellBox& box, const Grid& grid) {
    const CellBlock block = grid.resolve(box);
    box.rows = {block.min.row, block.max.row};
    box.columns = {block.min.column, block.max.column};
    box.layers = {block.min.layer, block.max.layer};
}

/// Where no source measures them, sets are as large on disk as in memory.
void fillInDiskBytes(LodGroup& lod) {
    const bool anyGiven = std::any_of(lod.overrides.begin(), lod.overrides.end(),
                                      [](const Override& box) { return box.diskBytes.has_value(); });
    // Later overrides win, and an explicit disk_bytes must beat one that is implied by `bytes`. So the implied go
    // first.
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

void fillInDefaults(Grouping& grouping, const World& world, const Grid& grid) {
    Source& source = grouping.source;
    grouping.grid.origin = grouping.grid.origin.value_or(world.origin);
    grouping.grid.endless = grouping.grid.endless.value_or(world.endless);
    source.featureSize = source.mountainWidth();
    for (CellBox& box : grouping.grid.disabled) {
        fillInDefaults(box, grid);
    }
    const bool measured = source.kind == SourceKind::files || source.kind == SourceKind::objects ||
                          (source.kind == SourceKind::terrain && grouping.hasTerrain());
    for (LodGroup& lod : grouping.lods) {
        lod.bytes = usualBytes(grouping, lod);
        lod.pattern = lod.pattern.empty() ? source.pattern : lod.pattern;
        for (Override& box : lod.overrides) {
            fillInDefaults(box, grid);
        }
        if (!lod.diskBytes && !measured) {
            fillInDiskBytes(lod);
        }
    }
}

/// Keys that do nothing would make an export require features that it does not use.
void dropUnusedKeys(World& world) {
    const Source usualSource;
    const LodGroup usualLod;
    for (Grouping& grouping : world.groupings) {
        // Spans never shrink, so every LOD that is left without one has span 1.
        for (int lod = 1; lod <= std::ssize(grouping.lods); ++lod) {
            const int span = grouping.span(lod);
            grouping.lods[lod - 1].span = span > 1 ? std::optional(span) : std::nullopt;
        }
        grouping.shareAssets = grouping.shareAssets || !hasAssets(world);
        Source& source = grouping.source;
        if (source.kind == SourceKind::objects) {
            continue;
        }
        source.file = usualSource.file;
        source.objects = usualSource.objects;
        source.minSize = usualSource.minSize;
        source.maxSize = usualSource.maxSize;
        source.tags = usualSource.tags;
        for (LodGroup& lod : grouping.lods) {
            lod.objectBytes = usualLod.objectBytes;
            lod.objectTime = usualLod.objectTime;
            lod.minSize = usualLod.minSize;
            lod.simplify = usualLod.simplify;
        }
    }
}

void fillInDefaults(World& world) {
    std::vector<Grid> grids;
    for (Grouping& grouping : world.groupings) {
        fillInDefaults(grouping, world, grids.emplace_back(world, grouping.grid));
    }
    for (Blueprint& blueprint : world.blueprints) {
        for (BlueprintCells& box : blueprint.cells) {
            box.layers = box.layers.value_or(IndexRange{0, 0});
        }
    }
    for (Switch& item : world.switches) {
        item.start = item.startValue();
    }
    const NameIndex groupings(world.groupings);
    for (Region& region : world.regions) {
        for (RegionCells& box : region.cells) {
            fillInDefaults(box, grids[groupings.find(box.grouping).value_or(0)]);
        }
    }
}

/// Numbers and flags stay what they are, and all else is text.
Value copyOf(const Node& node) {
    Value value{static_cast<Value::Kind>(node.kind), std::string(node.text), true};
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
        value.text = value.isText || plain ? value.text
                     : whole               ? std::to_string(*whole)
                     : number              ? formatNumber(*number)
                                           : word;
    }
    for (const Node::Entry& entry : node.entries) {
        value.items.emplace_back(copyOf(*entry.value)).key = entry.key != nullptr ? entry.key->text : "";
    }
    return value;
}

/// Copies the user's `x-` keys from the source file.
void addCustomKeys(Value& value, const Node& node) {
    const bool hasNamesAsKeys = value.key == "blueprints" || value.key == "when";
    if (value.kind == Value::Kind::list && node.kind == Node::Kind::list) {
        for (Value& item : value.items) {
            if (const int index = item.lineage.value_or(-1); index >= 0 && index < std::ssize(node.entries)) {
                addCustomKeys(item, *node.entries[index].value);
            }
        }
    } else if (value.kind == Value::Kind::mapping && node.kind == Node::Kind::mapping && !hasNamesAsKeys) {
        for (Value& item : value.items) {
            if (const Node::Entry* entry = item.isCollection() ? node.find(item.key) : nullptr) {
                addCustomKeys(item, *entry->value);
            }
        }
        for (const Node::Entry& entry : node.entries) {
            if (entry.key->text.starts_with("x-")) {
                value.items.emplace_back(copyOf(*entry.value)).key = entry.key->text;
            }
        }
    }
}

/// The world as its export has it: paths start from the export's folder, and tables are in its objects file.
World relocated(World world, const Document& document, const std::filesystem::path& file) {
    rebasePaths(world, document.path().parent_path(), file.parent_path(), AbsolutePaths::makeRelative);
    if (needsObjectsFile(world)) {
        const std::string name = toUtf8(objectsFileOf(file).filename());
        world.assetTable = AssetTableFiles{name};
        for (Grouping& grouping : world.groupings) {
            grouping.source.file = grouping.source.file.empty() ? "" : name;
        }
    }
    return world;
}

/// `kind: objects` needs its feature even where none of that feature's keys is written.
void requireObjects(Value& root) {
    using Writer = fields::FieldWriter;
    if (root.find("requires") == nullptr) {
        root.items.insert(root.items.begin() + 1, Writer::keyed("requires", {Value::Kind::list}));
    }
    std::vector<Value>& features = root.items[1].items;
    if (std::ranges::find(features, "objects", &Value::text) == features.end()) {
        features.push_back({Value::Kind::scalar, "objects", true});
    }
}

/// Puts the bytes on the disk, where they wait for `commit`.
Result<SafeFile> flushed(const std::filesystem::path& path, std::string_view bytes) {
    Result<SafeFile> file = SafeFile::create(path);
    const Status written = file ? file->write(bytes) : file.error();
    const Status done = written ? file->flush() : written;
    return done ? std::move(file) : done.error();
}

} // namespace

std::filesystem::path objectsFileOf(const std::filesystem::path& exportFile) {
    return std::filesystem::path(exportFile).replace_extension(".objects");
}

Result<Export> exportOf(const Document& document, World world, const ExportRequest& request) {
    const std::string extension = text::lowerCase(toUtf8(request.file.extension()));
    if (extension != ".json" && extension != ".yaml" && extension != ".yml") {
        return Error{"the name of an export must end in .json or .yaml"};
    }
    Result<std::vector<std::string>> warnings =
        request.regions ? keepRegions(world, *request.regions) : std::vector<std::string>{};
    if (!warnings) {
        return warnings.error();
    }
    if (!request.profile.empty()) {
        Result<World> onPlatform = withProfile(std::move(world), request.profile);
        if (!onPlatform) {
            return onPlatform.error();
        }
        world = std::move(*onPlatform);
    }
    dropUnusedKeys(world);
    fillInDefaults(world);
    Result<BakedObjects> baked = needsObjectsFile(world)
                                     ? bakeObjects(world, document.path().parent_path(), request.file.parent_path())
                                     : BakedObjects{};
    if (!baked) {
        return baked.error();
    }
    const World written = relocated(world, document, request.file);
    Value root = valueOf(written, Dialect::exported);
    for (std::size_t index = 0; index < world.groupings.size(); ++index) {
        // `resolved` needs the tables under their own names, and the export's paths of chunk files.
        Source& source = world.groupings[index].source;
        source.folder = written.groupings[index].source.folder;
        if (source.kind == SourceKind::objects) {
            requireObjects(root);
        }
    }
    if (!baked->bytes.empty()) { // after `format` and `requires`
        root.items.insert(root.items.begin() + 2,
                          fields::FieldWriter::keyed(objectsChecksumKey, {Value::Kind::scalar, baked->checksum, true}));
    }
    addCustomKeys(root, *document.tree()->root());
    for (Value& list : root.items) {
        for (Value& region : list.key == "regions" && request.resolved ? std::span(list.items) : std::span<Value>()) {
            region.items.push_back({.kind = Value::Kind::list, .key = "resolved"});
        }
    }

    // Readers skip what is resolved, so it is enough that the rest reads back.
    const Syntax syntax = extension == ".json" ? Syntax::json : Syntax::yaml;
    const Result<std::string> outline = printExport(root, syntax, nullptr);
    if (!outline || !utf8::is_valid(*outline)) {
        return outline ? Error{"a name or path is not UTF-8; save the world in that encoding"} : outline.error();
    }
    if (Document trial = Document::parse(*outline, request.file); !trial.readExport() || !trial.valid()) {
        return Error{"the export would not read back:\n" + trial.errors().message};
    }
    Result<std::string> whole = request.resolved ? printExport(root, syntax, &world) : outline;
    if (!whole) {
        return whole.error();
    }
    return Export{std::move(*whole), std::move(baked->bytes), std::move(*warnings)};
}

bool isExportFile(const std::filesystem::path& file) {
    return looksLikeExport(readFileStart(file)) && Document::open(file).kind() == Document::Kind::exported;
}

Status writeExport(const std::filesystem::path& file, const Export& content, const OutputOptions& options) {
    if (Status allowed = checkOutput(file, {"an export", isExportFile}, options); !allowed) {
        return allowed;
    }
    std::error_code ignored;
    std::filesystem::create_directories(file.parent_path(), ignored);
    if (content.objects.empty()) {
        return writeAtomically(file, content.text);
    }
    const std::filesystem::path objectsFile = objectsFileOf(file);
    const auto objectsFault = [&objectsFile](const Error& error) {
        return Error{text::join("its objects file ", toUtf8(objectsFile.filename()), ": ", error.message)};
    };
    const Status allowed = checkOutput(objectsFile, {"an export's objects", isObjectsFile}, options);
    Result<SafeFile> objects = allowed ? flushed(objectsFile, content.objects) : allowed.error();
    if (!objects) {
        return objectsFault(objects.error());
    }
    Result<SafeFile> exported = flushed(file, content.text);
    if (!exported) {
        return exported.error();
    }
    // After a crash between these two, the checksum in the export shows that they do not belong together.
    const Status committed = objects->commit();
    return committed ? exported->commit() : objectsFault(committed.error());
}

} // namespace farfield
