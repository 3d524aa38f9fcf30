#include "farfield/loading/asset_source.h"
#include "farfield/loading/chunks.h"
#include "farfield/loading/exported_world.h"
#include "support/files.h"

#include <gmock/gmock.h>

namespace farfield::testing {
namespace {

using ::testing::HasSubstr;

/// Holds a copy of tests/released as the folder `pak`, which is not on the disk.
class Archive final : public FileReader {
public:
    Archive() {
        const std::filesystem::path root = sourceFolder() / "tests/released";
        for (const auto& entry : std::filesystem::recursive_directory_iterator(root)) {
            if (entry.is_regular_file()) {
                files["pak" / entry.path().lexically_relative(root)] = readFile(entry.path());
            }
        }
    }

    Result<std::unique_ptr<ReadableFile>> open(const std::string& path) override {
        if (!files.contains(path)) {
            return {nullptr};
        }
        return {std::make_unique<Entry>(files.at(path), failing)};
    }

    std::map<std::string, std::string> files;
    bool failing = false;

private:
    class Entry final : public ReadableFile {
    public:
        Entry(std::string_view bytes, const bool& fails) : bytes_(bytes), fails_(fails) {}
        std::uint64_t size() const override { return bytes_.size(); }
        Status read(std::uint64_t offset, std::span<char> into) override {
            EXPECT_FALSE(into.empty());
            EXPECT_EQ(bytes_.copy(into.data(), into.size(), offset), into.size());
            return fails_ ? Error{"the disc was ejected"} : Status(Done{});
        }

    private:
        std::string_view bytes_;
        const bool& fails_;
    };
};

class GameFiles : public ::testing::Test {
protected:
    /// Loads the first chunk of a set, or says why the export, its sources or the chunk cannot be read.
    Result<std::unique_ptr<Chunk>> load(const std::string& file, int grouping, const GridCell& cell,
                                        bool eject = false) {
        archive->failing = false;
        const Result<ExportedWorld> exported = readExport("pak/" + file, archive);
        const Result<Sources> sources = exported ? openSources(*exported) : exported.error();
        archive->failing = eject;
        return sources ? (*sources)[grouping]->load({.gridCell = cell}, cancellation) : sources.error();
    }

    template <class Kind>
    static Kind as(const Result<std::unique_ptr<Chunk>>& chunk) {
        return chunk ? dynamic_cast<const Kind&>(**chunk) : throw std::runtime_error(chunk.error().message);
    }

    const std::string packed = "7211aad/worlds/terrain-pack/";
    std::shared_ptr<Archive> archive = std::make_shared<Archive>();
    Cancellation cancellation;
};

TEST_F(GameFiles, GiveChunkFiles) {
    archive->files.at("pak/chunks/1/1_0_0_1.bin") = std::string(3 << 20, 'a') + "end";
    EXPECT_EQ(as<FileChunk>(load("export-1.json", 1, {2, 1, 1})).content.substr(3 << 20), "end");
    EXPECT_EQ(as<FileChunk>(load("export-1.json", 1, {1, 1, 1})).content, "") << "it may be missing";
    EXPECT_EQ(load("export-1.json", 1, {2, 1, 1}, true).error().message,
              "pak/chunks/1/1_0_0_1.bin: cannot read the chunk: the disc was ejected");
}

TEST_F(GameFiles, GivePacks) {
    const Sources onDisk = *openSources(*readExport(sourceFolder() / "tests/released" / packed / "export.json"));
    EXPECT_EQ(as<TerrainChunk>(load(packed + "export.json", 0, {3, 4, 1})).heights.values,
              as<TerrainChunk>(onDisk[0]->load({.gridCell = {3, 4, 1}}, cancellation)).heights.values);
    EXPECT_THAT(load(packed + "export.json", 0, {3, 4, 1}, true).error().message, HasSubstr("the disc was ejected"));
}

TEST_F(GameFiles, GiveObjectsAndModels) {
    const auto chunk = as<ObjectChunk>(load("level-1/export.json", 0, {1, 2, 1}));
    const AssetRequest oak{.asset = chunk.assetOf(chunk.objects.at(0))};
    const std::shared_ptr<AssetSource> models = openAssetSource("pak/level-1", MissingFile::error, archive);
    EXPECT_EQ(as<FileChunk>(models->load(oak, cancellation)).content, "An oak's mesh.\n");
    archive->files.erase("pak/level-1/models/oak.txt");
    EXPECT_THAT(models->load(oak, cancellation).error().message, HasSubstr("cannot read the asset: No such file"));
    EXPECT_TRUE(parseExport(archive->files.at("pak/level-1/export.json"), "pak/level-1", archive));
}

TEST_F(GameFiles, AreNeverAskedForBytesPastTheirEnd) {
    for (const auto& [folder, file] :
         {std::pair<std::string, std::string>{packed, "heights.terrain"}, {"level-1/", "export.objects"}}) {
        std::string& bytes = archive->files.at(("pak/" + folder).append(file));
        for (const std::size_t size : {bytes.size() - 1, std::size_t{100}, std::size_t{20}, std::size_t{0}}) {
            bytes.resize(size);
            EXPECT_THAT(load(folder + "export.json", 0, {1, 1, 1}).error().message,
                        HasSubstr(size > 0 ? "cut short" : "this is not a"));
        }
    }
}

TEST(CustomKeys, LeaveOutNamesThatOnlyLookLikeThem) {
    const Result<ExportedWorld> exported = parseExport(R"(format: farfield-export/1
groupings: [{name: x-ray, grid: {rows: [1], columns: [1]}, lods: [{}], x-none: ~}]
blueprints: [{name: near, rings: [1], x-list: [{name: a}]}]
players: [{name: hero, position: [0, 0, 0], blueprints: {x-ray: near}}]
)",
                                                       "");
    ASSERT_TRUE(exported) << exported.error().message;
    const std::map<std::string, std::string> expected{{"groupings/x-ray/x-none", ""},
                                                      {"blueprints/near/x-list/1/name", "a"}};
    EXPECT_EQ(exported->customKeys, expected);
}

} // namespace
} // namespace farfield::testing
