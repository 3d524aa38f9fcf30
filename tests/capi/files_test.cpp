#include "capi/c_game.h"

#include <cstring>
#include <map>

namespace farfield::testing {
namespace {

/// Serves tests/released as the folder `pak`, which is not on the disk.
class CReader : public ::testing::Test {
protected:
    void TearDown() override {
        farfield_close(world);
        EXPECT_EQ(openFiles, 0);
    }

    static farfield_status openFile(void* context, const char* path, void** file, std::uint64_t* length) {
        CReader& self = *static_cast<CReader*>(context);
        const std::filesystem::path real = sourceFolder() / "tests/released" / std::string(path).substr(4);
        if (!std::filesystem::exists(real)) {
            return FARFIELD_NOT_FOUND;
        }
        std::string& bytes = self.files[path] = readFile(real);
        *file = &bytes;
        *length = bytes.size();
        ++self.openFiles;
        return FARFIELD_OK;
    }
    static farfield_status readPart(void* context, void* file, std::uint64_t offset, void* buffer, std::size_t length) {
        EXPECT_EQ(static_cast<std::string*>(file)->copy(static_cast<char*>(buffer), length, offset), length);
        return static_cast<CReader*>(context)->readStatus;
    }
    static void closeFile(void* context, void* /*file*/) { --static_cast<CReader*>(context)->openFiles; }

    farfield_status open(const char* path) { return farfield_open_with_reader(path, &reader, &world); }

    farfield_file_reader reader{sizeof(reader), 0, this, openFile, readPart, closeFile};
    farfield_world world{};
    std::map<std::string, std::string> files;
    int openFiles = 0;
    farfield_status readStatus = FARFIELD_OK;
};

TEST_F(CReader, ReadsAnExportAndItsObjects) {
    EXPECT_C_OK(open("pak/spans-1/../level-1/export.json"));
    farfield_objects list{};
    int count = 0;
    EXPECT_C_OK(farfield_read_objects(world, 0, 1, {1, 2, 1}, &list, &count));
    EXPECT_EQ(count, 1);
    EXPECT_TRUE(files.contains("pak/level-1/export.objects"));

    int oak = 0;
    farfield_asset info{.size = sizeof(info)};
    EXPECT_C_OK(farfield_find_asset(world, "oak", &oak));
    EXPECT_C_OK(farfield_get_asset(world, oak, &info));
    EXPECT_STREQ(info.path, "pak/level-1/models/oak.txt");
    EXPECT_STREQ(info.relative_path, "models/oak.txt");

    readStatus = 42;
    EXPECT_EQ(farfield_read_objects(world, 0, 1, {1, 2, 1}, &list, &count), FARFIELD_BAD_FILE);
    EXPECT_THAT(farfield_last_error(), ::testing::HasSubstr("cannot be read: the file reader's read_file returned 42"));
}

TEST_F(CReader, ReadsAPackAsTheDiskDoes) {
    EXPECT_C_OK(open("pak/7211aad/worlds/terrain-pack/export.json"));
    const CGame onDisk("7211aad/worlds/terrain-pack/export.json");
    std::array<std::array<float, 49>, 2> heights{};
    std::size_t count = 0;
    EXPECT_C_OK(farfield_read_heights(world, 0, 3, {5, 5, 1}, heights[0].data(), 49, &count));
    EXPECT_C_OK(farfield_read_heights(onDisk.world, 0, 3, {5, 5, 1}, heights[1].data(), 49, &count));
    EXPECT_EQ(heights[0], heights[1]);
    EXPECT_NE(heights[0].front(), heights[0].back());
}

TEST_F(CReader, ReadsAddedRegions) {
    EXPECT_C_OK(open("pak/export-1.json"));
    EXPECT_C_OK(farfield_add_regions(world, "pak/export-1.yaml"));
    EXPECT_TRUE(files.contains("pak/export-1.yaml"));
    EXPECT_EQ(farfield_add_regions(world, "pak/none.json"), FARFIELD_BAD_FILE);
}

TEST_F(CReader, SaysWhyItCannotOpen) {
    EXPECT_EQ(open("pak/none.json"), FARFIELD_BAD_FILE);
    EXPECT_STREQ(farfield_last_error(), "pak/none.json: error: cannot read the file: No such file or directory");
    readStatus = FARFIELD_BAD_FILE;
    EXPECT_EQ(open("pak/export-1.json"), FARFIELD_BAD_FILE);
    reader.read_file = nullptr;
    EXPECT_EQ(open("pak/export-1.json"), FARFIELD_INVALID_ARGUMENT);
    EXPECT_EQ(farfield_open_with_reader("pak/export-1.json", nullptr, &world), FARFIELD_INVALID_ARGUMENT);
}

TEST(CPaths, AChunksRelativePathStartsAtTheExport) {
    const CGame game("export-1.json");
    std::array<char, 64> path{};
    std::size_t count = 0;
    EXPECT_EQ(farfield_get_relative_chunk_path(game.world, 1, 1, {2, 1, 1}, 1, nullptr, 0, &count), FARFIELD_TOO_SMALL);
    EXPECT_C_OK(farfield_get_relative_chunk_path(game.world, 1, 1, {2, 1, 1}, 1, path.data(), count, &count));
    EXPECT_STREQ(path.data(), "chunks/1/1_0_0_1.bin");
    EXPECT_EQ(farfield_get_relative_chunk_path(game.world, 0, 1, {2, 1, 1}, 1, path.data(), 64, &count),
              FARFIELD_NOT_FOUND);
}

std::map<std::string, std::string> customKeysIn(const CGame& game) {
    int count = 0;
    EXPECT_C_OK(farfield_count_custom_keys(game.world, &count));
    std::map<std::string, std::string> keys;
    const char* path = "";
    const char* value = "";
    for (int index = 0; index < count; ++index) {
        EXPECT_C_OK(farfield_get_custom_key(game.world, index, &path, &value));
        keys.emplace(path, value);
    }
    EXPECT_EQ(farfield_get_custom_key(game.world, count, &path, &value), FARFIELD_NOT_FOUND);
    return keys;
}

TEST(CCustomKeys, AreFoundByTheirPaths) {
    const CGame game;
    const std::map<std::string, std::string> expected{{"x-author", "Ada"},
                                                      {"switches/village/x-quest", "7"},
                                                      {"groupings/land/lods/1/x-tint/1", "0.5"},
                                                      {"groupings/land/lods/1/x-tint/2", "1"},
                                                      {"groupings/land/lods/1/x-tint/3", "red"},
                                                      {"triggers/inn-door/x-sound/name", "creak"},
                                                      {"triggers/inn-door/x-sound/loop", "false"}};
    EXPECT_EQ(customKeysIn(game), expected);
    const char* value = "";
    EXPECT_C_OK(farfield_find_custom_key(game.world, "triggers/inn-door/x-sound/name", &value));
    EXPECT_STREQ(value, "creak");
    EXPECT_EQ(farfield_find_custom_key(game.world, "triggers/inn-door/x-sound", &value), FARFIELD_NOT_FOUND);
    EXPECT_EQ(farfield_find_custom_key(game.world, "name", &value), FARFIELD_NOT_FOUND);
}

TEST(CCustomKeys, AreTheSameInYamlAndComeWithAddedRegions) {
    const CGame game("export-1.json");
    std::map<std::string, std::string> expected = customKeysIn(CGame("export-1.yaml"));
    EXPECT_EQ(expected.at("x-studio/tags/2"), "010");
    std::string other = readFile(sourceFolder() / "tests/released/export-1.json");
    other.replace(other.find("grotto"), 6, "cavern").replace(other.find("x-studio"), 8, "x-second");
    EXPECT_C_OK(farfield_add_regions_memory(game.world, other.data(), other.size()));
    expected.emplace("regions/cavern/x-quest", "12");
    EXPECT_EQ(customKeysIn(game), expected);
}

} // namespace
} // namespace farfield::testing
