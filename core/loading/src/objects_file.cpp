#include "farfield/loading/objects_file.h"

#include "farfield/formats/files.h"
#include "farfield/formats/yaml_tree.h"
#include "farfield/loading/objects_layout.h"
#include "farfield/world/input_file.h"
#include "farfield/world/limits.h"
#include "farfield/world/name_index.h"
#include "farfield/world/tables.h"
#include "farfield/world/utf8_path.h"

#include <zstd.h>

namespace farfield {
namespace {

using baked::Reader;

/// One handle for all reads, so that a newer export at the same path cannot be mixed with this one's index.
class OpenFile : public InputFile {
public:
    OpenFile(const std::shared_ptr<FileReader>& reader, const std::filesystem::path& path)
        : InputFile(reader, path), name_(toUtf8(path)) {}

    Error fault(std::string_view cause) const { return {text::join(name_, ": ", cause)}; }
    Error damaged(std::string_view cause) const { return fault(text::join(cause, "; export the world again")); }
    Error unreadable(const Error& cause) const { return fault("cannot read the objects file: " + cause.message); }

    Result<std::string> bytesAt(std::uint64_t offset, std::size_t count) {
        std::string bytes(count, 0);
        const Status got = read(offset, bytes);
        return got ? Result(std::move(bytes)) : got.error();
    }

private:
    std::string name_;
};

/// Where a list of objects lies in the file.
struct Record {
    std::uint64_t offset = 0;
    std::uint64_t size = 0;
    std::uint64_t hash = 0;
    std::uint64_t objects = 0;
};

/// What each entry of `Tables::baked` is.
struct BakedIndex : ObjectIndex {
    std::vector<std::string> columns;
    std::shared_ptr<OpenFile> file;
    /// Cell n's record runs from `offsets[n]` up to `offsets[n + 1]`.
    std::vector<std::uint64_t> offsets;
    /// By `SetCells::key`.
    std::map<std::uint64_t, Record> extracts;
    /// The number of assets that the file refers to.
    std::size_t assets = 0;
};

/// Null for the index of a table in memory, and for the empty one of a source without a file.
const BakedIndex* asBaked(const ObjectIndex& index) {
    return index.table == nullptr && !index.layout.lodMinSizes.empty() ? static_cast<const BakedIndex*>(&index)
                                                                       : nullptr;
}

Result<baked::Header> readHeader(OpenFile& file) {
    const std::uint64_t fileSize = file.size();
    const Result<std::string> start = file.bytesAt(0, std::min<std::uint64_t>(fileSize, sizeof(baked::Header)));
    if (!start) {
        return file.unreadable(start.error());
    }
    const std::string& bytes = *start;
    if (!bytes.starts_with(std::string_view(baked::magic.data(), baked::magic.size()))) {
        return file.damaged("this is not an objects file, or its start is damaged");
    }
    if (bytes.size() < sizeof(baked::Header)) {
        return file.damaged("the objects file is cut short");
    }
    const auto header = Reader(bytes).fixed<baked::Header>();
    if (header.checksum != baked::checksumOf(header) || header.version == 0) {
        return file.damaged("the objects file's header is damaged");
    }
    if (header.version > baked::version) {
        return file.fault(text::join("the objects file has format version ", header.version,
                                     ", which is newer than the version ", baked::version,
                                     " that this Farfield reads; update Farfield"));
    }
    if (header.indexOffset > fileSize || header.indexSize > fileSize - header.indexOffset) {
        return file.damaged(text::join("the objects file is cut short: it has ", fileSize, " of its ",
                                       header.indexOffset + header.indexSize, " bytes"));
    }
    return header;
}

/// Its `names` are all the assets that the file refers to: its own, and then those that the export lists.
AssetTable readAssets(Reader& in, const std::string& file) {
    AssetTable table{.file = file, .needsFile = file};
    const std::size_t own = in.count(7);
    const std::size_t all = own + in.count(2);
    if (!in.require(all <= limits::assets)) {
        return table;
    }
    table.names.resize(all);
    for (AssetTable::Name& name : table.names) {
        name.text = in.text();
        in.require(!name.text.empty());
    }
    table.assets.reserve(own);
    for (std::size_t index = 0; index < own && !in.failed(); ++index) {
        Asset& asset = table.assets.emplace_back();
        asset.name = table.names[index].text;
        asset.bytes = in.number(limits::bytesPerSet);
        const std::uint64_t flags = in.number(baked::hasDiskBytes | baked::hasSize);
        if ((flags & baked::hasDiskBytes) != 0) {
            asset.diskBytes = in.number(limits::bytesPerSet);
        }
        if ((flags & baked::hasSize) != 0) {
            const auto size = in.fixed<double>();
            in.require(size >= 0 && size <= limits::position);
            asset.size = size;
        }
        asset.model = in.text();
        if (const std::uint64_t simpler = in.number(all); simpler > 0) {
            asset.simpler = table.names[simpler - 1].text;
        }
        for (std::size_t needs = in.count(); needs > 0; --needs) {
            table.needs.emplace_back(static_cast<std::uint32_t>(index), in.index(all));
        }
    }
    return table;
}

/// Reads the rest of a grouping's entry. Its records start at `offsets[0]`, and must end before `end`.
void readCells(Reader& in, BakedIndex& index, std::uint64_t end) {
    index.columns.resize(in.count());
    for (std::string& name : index.columns) {
        name = in.text();
    }
    const std::size_t cells = in.count(16);
    index.uses.resize(in.count(3));
    index.cells.reserve(cells);
    index.hashes.reserve(cells);
    index.firstUse.reserve(cells + 1);
    index.offsets.reserve(cells + 1);
    const auto coordinate = [&in] { return static_cast<std::int32_t>(in.number(limits::cellsPerAxis)); };
    std::uint64_t objectsLeft = limits::objects;
    while (index.cells.size() < cells && !in.failed()) {
        const GridCell cell{coordinate(), coordinate(), coordinate()};
        in.require(index.cells.empty() || index.cells.back() < cell);
        index.cells.push_back(cell);
        index.hashes.push_back(in.fixed<std::uint64_t>());
        index.offsets.push_back(index.offsets.back() + in.number(end - index.offsets.back()));
        const std::size_t first = index.firstUse.back();
        const std::size_t uses = in.number(index.uses.size() - first);
        for (AssetUse& use : std::span(index.uses).subspan(first, uses)) {
            use.asset = in.index(index.assets);
            use.count = static_cast<std::uint32_t>(in.number(objectsLeft));
            use.lods = static_cast<std::uint16_t>(in.number(UINT16_MAX));
            objectsLeft -= use.count;
        }
        index.firstUse.push_back(static_cast<std::uint32_t>(first + uses));
    }
    in.require(index.firstUse.back() == index.uses.size());
}

/// Reads one grouping's list of extracts, whose records start at `offset`. Returns where they end.
std::uint64_t readExtracts(Reader& in, BakedIndex& index, std::uint64_t offset, std::uint64_t end) {
    for (std::size_t left = in.count(18); left > 0 && !in.failed(); --left) {
        const auto key = in.fixed<std::uint64_t>();
        const Record record{offset, in.number(end - offset), in.fixed<std::uint64_t>(), in.number(limits::objects)};
        index.extracts.emplace(key, record);
        offset += record.size;
    }
    return offset;
}

/// Null if the bytes are no index. A grouping that the world lacks, or has changed, is left out.
std::shared_ptr<Tables> readIndex(std::string_view bytes, const std::shared_ptr<OpenFile>& file,
                                  std::uint64_t recordsEnd, const World& world, const std::string& name) {
    auto tables = std::make_shared<Tables>();
    Reader in(bytes);
    tables->assets = std::make_shared<const AssetTable>(readAssets(in, name));
    const NameIndex groupings(world.groupings);
    std::uint64_t offset = sizeof(baked::Header);
    in.require(offset <= recordsEnd);
    std::vector<std::shared_ptr<BakedIndex>> indexes;
    for (std::size_t left = in.count(); left > 0 && !in.failed(); --left) {
        const std::optional<int> found = groupings.find(in.text());
        const auto layoutChecksum = in.fixed<std::uint64_t>();
        const auto& index = indexes.emplace_back(std::make_shared<BakedIndex>());
        index->file = file;
        index->assets = tables->assets->names.size();
        index->offsets = {offset};
        readCells(in, *index, recordsEnd);
        offset = index->offsets.back();
        if (!found) {
            continue;
        }
        const Grouping& grouping = world.groupings[*found];
        index->layout = ObjectLayout::of(world, grouping);
        if (grouping.source.file == name && baked::checksumOf(index->layout) == layoutChecksum) {
            const CellBlock all = Grid(world, grouping.grid).all();
            in.require(std::ranges::all_of(index->cells,
                                           [&all](const GridCell& cell) { return all.contains(firstPlaceOf(cell)); }));
            tables->baked.emplace(grouping.name, index);
        }
    }
    if (!in.finished()) { // the lists are left out where all are empty
        for (const std::shared_ptr<BakedIndex>& index : indexes) {
            offset = readExtracts(in, *index, offset, recordsEnd);
        }
    }
    return in.finished() ? tables : nullptr;
}

std::optional<std::string> decompress(std::string_view record, std::uint64_t hash) {
    Reader in(record);
    const auto checksum = in.fixed<std::uint64_t>();
    const std::string_view frame = in.failed() ? "" : record.substr(sizeof(checksum));
    if (in.failed() || checksum != baked::checksumOf(frame, hash)) {
        return std::nullopt;
    }
    // No frame grows by more than this. The bound also refuses zstd's two values for an unknown size.
    constexpr std::uint64_t bestRatio = 1 << 15;
    const std::uint64_t size = ZSTD_getFrameContentSize(frame.data(), frame.size());
    if (size > frame.size() * bestRatio) {
        return std::nullopt;
    }
    std::string bytes(size, 0);
    const bool whole = ZSTD_decompress(bytes.data(), size, frame.data(), frame.size()) == size;
    return whole ? std::optional(std::move(bytes)) : std::nullopt;
}

/// `name` says in an error whose objects they are. It is called only then.
template <class Name>
Result<std::vector<PlacedObject>> readRecord(const BakedIndex& index, const Record& record, Name name) {
    const Result<std::string> stored = index.file->bytesAt(record.offset, record.size);
    if (!stored) {
        return index.file->fault(text::join("the objects of ", name(), " cannot be read: ", stored.error().message));
    }
    const std::optional<std::string> bytes = decompress(*stored, record.hash);
    std::optional<std::vector<PlacedObject>> objects =
        bytes ? baked::decodeObjects(*bytes, index.assets, index.columns.size()) : std::nullopt;
    if (objects && objects->size() == record.objects) {
        return std::move(*objects);
    }
    return index.file->damaged(text::join("the objects of ", name(), " are damaged"));
}

Result<std::vector<PlacedObject>> readCell(const BakedIndex& index, std::size_t at) {
    Record record{index.offsets[at], index.offsets[at + 1] - index.offsets[at], index.hashes[at]};
    for (const AssetUse& use : index.usesAt(at)) {
        record.objects += use.count;
    }
    return readRecord(index, record, [&] { return text::cell(firstPlaceOf(index.cells[at])); });
}

} // namespace

Status attachObjectsFile(const std::filesystem::path& path, std::string_view checksum, World& world,
                         const std::shared_ptr<FileReader>& reader) {
    const auto file = std::make_shared<OpenFile>(reader, path);
    if (!file->opened()) {
        return file->unreadable({file->opened().error().message + "; it must be copied along with its export"});
    }
    const Result<baked::Header> header = readHeader(*file);
    if (!header) {
        return header.error();
    }
    if (baked::checksumText(header->indexChecksum) != checksum) {
        return file->damaged("this objects file was written with another export");
    }
    const Result<std::string> bytes = file->bytesAt(header->indexOffset, header->indexSize);
    if (!bytes) {
        return file->unreadable(bytes.error());
    }
    const std::shared_ptr<const Tables> tables =
        baked::checksumOf(*bytes) == header->indexChecksum
            ? readIndex(*bytes, file, header->indexOffset, world, world.assetTable.value_or(AssetTableFiles{}).file)
            : nullptr;
    if (tables == nullptr) {
        return file->damaged("the objects file's index is damaged");
    }
    world.tables = {tables};
    return Done{};
}

bool attachObjectsFile(Document& document, World& world, const std::shared_ptr<FileReader>& reader) {
    if (world.assetTable) {
        const yaml::Node::Entry* checksum = document.tree()->root()->find(objectsChecksumKey);
        const Status attached =
            checksum != nullptr
                ? attachObjectsFile(document.path().parent_path() / pathFromUtf8(world.assetTable->file),
                                    checksum->value->text, world, reader)
                : Error{text::join(text::quote(objectsChecksumKey), " is missing; export the world again")};
        if (!attached) {
            document.report({Severity::error, {"asset_table", "file"}, attached.error().message});
            return false;
        }
    }
    std::vector<Problem> problems = unreadTables(world);
    if (problems.empty() && world.assetTable) {
        problems = validateContent(world);
    }
    for (const Problem& problem : problems) {
        document.report(problem);
    }
    return !hasErrors(problems);
}

bool isObjectsFile(const std::filesystem::path& path) {
    return readFileStart(path).starts_with(std::string_view(baked::magic.data(), baked::magic.size()));
}

std::vector<std::string> columnNames(const ObjectIndex& index) {
    if (const BakedIndex* baked = asBaked(index)) {
        return baked->columns;
    }
    std::vector<std::string> names;
    if (index.table != nullptr) {
        for (const TextColumn& column : index.table->columns) {
            names.push_back(column.name());
        }
    }
    return names;
}

Result<std::vector<PlacedObject>> objectsIn(const ObjectIndex& index, const AssetCatalog& catalog,
                                            const GridCell& cell) {
    if (const std::optional<std::size_t> at = index.find(cell); at && asBaked(index) != nullptr) {
        return readCell(*asBaked(index), *at);
    }
    std::vector<PlacedObject> objects;
    objects.reserve(index.rowsIn(cell).size());
    for (const std::uint32_t row : index.rowsIn(cell)) {
        objects.push_back(index.object(row, catalog));
    }
    return objects;
}

Result<std::vector<PlacedObject>> readKeptObjects(const ObjectIndex& index, int lod, std::span<const GridCell> cells) {
    std::vector<PlacedObject> kept;
    const BakedIndex* stored = asBaked(index);
    if (stored == nullptr) {
        return kept;
    }
    const baked::SetCells set(index, lod, cells);
    if (set.wantsExtract()) {
        if (const auto extract = stored->extracts.find(set.key(index.hashes)); extract != stored->extracts.end()) {
            return readRecord(*stored, extract->second, [&] {
                return text::join("the block of LOD ", lod, " that contains ", text::cell(firstPlaceOf(cells.front())));
            });
        }
    }
    kept.reserve(set.kept);
    for (const std::size_t at : set.positions) {
        Result<std::vector<PlacedObject>> all = readCell(*stored, at);
        if (!all) {
            return all;
        }
        set.moveKept(*all, kept);
    }
    return kept;
}

Status verifyObjects(const ObjectIndex& index) {
    const BakedIndex* stored = asBaked(index);
    if (stored == nullptr) {
        return Done{};
    }
    for (std::size_t at = 0; at < index.cells.size(); ++at) {
        if (const auto read = readCell(*stored, at); !read) {
            return read.error();
        }
    }
    for (const auto& [key, record] : stored->extracts) {
        if (const auto read = readRecord(*stored, record, [] { return "a block of a LOD with a span"; }); !read) {
            return read.error();
        }
    }
    return Done{};
}

} // namespace farfield
