#include "farfield/authoring/pack_writer.h"
#include "farfield/terrain/mesh.h"
#include "farfield/terrain/noise.h"
#include "farfield/terrain/picture.h"
#include "farfield/world/set_catalog.h"
#include "support/files.h"

#include <gmock/gmock.h>

namespace farfield::testing {
namespace {

using ::testing::HasSubstr;

Lattice square(double x, double z, double side, int quads) {
    return {{{x, 0, z}, {x + side, 0, z + side}}, quads};
}

double rough(int column, int row) {
    return (column * 7919 + row * row * 31) % 70'001 - 400;
}

class Pack : public ::testing::Test {
protected:
    std::shared_ptr<TerrainPack> written(const Raster& raster, bool wholeMetres = true) {
        EXPECT_TRUE(writePack(raster, wholeMetres, path));
        return *TerrainPack::open(path);
    }

    std::string refusal() const { return TerrainPack::open(path).error().message; }

    ScratchFolder folder;
    std::filesystem::path path = folder / "test.terrain";
};

TEST_F(Pack, GivesWholeHeightsBackExactlyAtAnySize) {
    const Samples samples = *written(rasterOf(201, 131, 2, rough))->sample(square(0, 0, 512, 256));
    for (int row = 0; row <= 256; ++row) {
        for (int column = 0; column <= 256; ++column) {
            ASSERT_EQ(samples.at(column, row), rough(std::min(column, 200), std::min(row, 130)))
                << column << ", " << row;
        }
    }
}

// Users keep their packs, so this file must open in every later version. Never write it again.
TEST_F(Pack, OfVersionOneStillOpens) {
    const auto pack = *TerrainPack::open(sourceFolder() / "tests/terrain/version-1.terrain");
    EXPECT_TRUE(pack->verify());
    const Samples samples = *pack->sample({{{}, {2 * 69, 0, 3 * 69}}, 69});
    for (int column = 0; column < 70; ++column) {
        EXPECT_NEAR(samples.at(column, 4), rough(column, 4), 0.01);
    }
}

TEST_F(Pack, GivesOtherHeightsBackWithinAStep) {
    const auto height = [](int column, int row) { return std::sin(column * 0.3) * std::cos(row * 0.2); };
    const Samples samples = *written(rasterOf(65, 65, 1, height), false)->sample(square(0, 0, 64, 64));
    for (int at = 0; at <= 64; ++at) {
        ASSERT_NEAR(samples.at(at, 64 - at), height(at, 64 - at), 2.0 / 65'535);
    }
}

TEST_F(Pack, KeepsTheGroundInPlaceForAnyGridAndLevel) {
    const auto pack = written(rasterOf(600, 600, 10, [](int column, int row) { return 20 * column + 10 * row; }));
    for (const Lattice& lattice :
         {square(1003, 2007, 333, 50), square(1000, 1500, 2777, 31), square(500, 500, 4000, 4)}) {
        const Samples samples = *pack->sample(lattice);
        EXPECT_NEAR(samples.at(3, 1), 2 * lattice.x(3) + lattice.z(1), 0.01);
    }
    EXPECT_LT(pack->storedSize(square(0, 0, 5120, 8)).value_or(1 << 30) * 10,
              pack->storedSize(square(0, 0, 5120, 512)));
}

TEST_F(Pack, HasNoRimAtAnyLevel) {
    const auto pack = written(rasterOf(300, 170, 1, [](int, int) { return -400; }));
    for (const int quads : {2, 40, 400}) {
        EXPECT_THAT(cellHeights(*pack->sample(square(-50, -50, 400, quads))).values, ::testing::Each(-400));
    }
}

TEST_F(Pack, WithADamagedTileFailsOnlyWhatReadsThatTile) {
    written(rasterOf(300, 300, 1, rough));
    flipByte(path, 100);
    const auto pack = *TerrainPack::open(path);
    EXPECT_THAT(pack->sample(square(0, 0, 32, 32)).error().message,
                HasSubstr("test.terrain: tile 0, 0 of level 0 is damaged"));
    EXPECT_TRUE(pack->sample(square(70, 0, 32, 32)));
    EXPECT_TRUE(pack->sample(square(0, 0, 32, 8)));
    EXPECT_FALSE(pack->verify());
}

TEST_F(Pack, NoticesAnyChangedByte) {
    written(rasterOf(70, 3, 1, rough));
    for (std::size_t offset = 0; offset < std::filesystem::file_size(path); ++offset) {
        flipByte(path, offset);
        const auto pack = TerrainPack::open(path);
        ASSERT_FALSE(pack && (*pack)->verify()) << offset;
        flipByte(path, offset);
    }
}

TEST_F(Pack, ThatCannotBeOpenedNamesTheFileAndTheCause) {
    EXPECT_THAT(refusal(), HasSubstr("test.terrain: cannot read the pack: No such file"));
    folder.write("test.terrain", "heights: []");
    EXPECT_THAT(refusal(), HasSubstr("not a terrain pack"));
    written(rasterOf(100, 100, 1, rough));
    const std::string whole = readFile(path);
    for (const auto& [offset, cause] : {std::pair<std::size_t, const char*>{9, "newer"},
                                        {30, "header is damaged"},
                                        {whole.size() - 3, "index is damaged"}}) {
        folder.write("test.terrain", whole);
        flipByte(path, offset);
        EXPECT_THAT(refusal(), HasSubstr(cause));
    }
    folder.write("test.terrain", whole.substr(0, whole.size() / 2));
    EXPECT_THAT(refusal(), HasSubstr("cut short"));
}

TEST(Voids, AreFilledSmoothlyFromTheirSurroundings) {
    Raster raster = rasterOf(90, 70, 1, [](int column, int row) {
        return std::hypot(column - 40, row - 30) < 12 ? std::nan("") : 100 + 3 * column;
    });
    const RasterStats before = statsOf(raster);
    fillVoids(raster);
    EXPECT_GT(before.voids, 400);
    EXPECT_EQ(statsOf(raster).voids, 0);
    for (int column = 0; column < 90; ++column) {
        EXPECT_NEAR(raster.at(column, 30), 100 + 3 * column, 3);
    }
}

TEST(Noise, TilesWithoutASeamOrACrease) {
    const NoiseField field({.seed = 3, .periodX = 7300, .periodZ = 4100});
    for (int step = 0; step < 100; ++step) {
        const double along = step * 41.0;
        EXPECT_EQ(field.heightAt(0, along), field.heightAt(7300, along));
        EXPECT_NEAR(field.heightAt(0.01, along), field.heightAt(7299.99, along), 0.2);
        EXPECT_NEAR(field.heightAt(along, 0.01), field.heightAt(along, 4099.99), 0.2);
    }
}

TEST(Noise, FillsItsRangeAndFollowsItsSeed) {
    const NoiseField field({.seed = 1, .height = 500});
    const std::vector<float> heights = cellHeights(*field.sample(square(0, 0, 40'000, 128))).values;
    const auto [lowest, highest] = std::minmax_element(heights.begin(), heights.end());
    EXPECT_GE(*lowest, field.range().min);
    EXPECT_LT(*lowest, 0);
    EXPECT_GT(*highest, 350);
    EXPECT_LE(*highest, field.range().max);
    EXPECT_NE(field.heightAt(10, 10), NoiseField({.seed = 2, .height = 500}).heightAt(10, 10));
}

TEST(Meshes, MatchTheirHeightsTheirNeighboursAndTheirDeclaredSize) {
    const NoiseField field({});
    const Samples samples = *field.sample(square(100.1, 0, 333.3, 12));
    const Mesh mesh = buildMesh(samples);
    const CellHeights heights = cellHeights(samples);
    EXPECT_EQ(sizeof(Vertex) * mesh.vertices.size() + 4 * mesh.indices.size() + 4 * heights.values.size(),
              terrainBytes(12));
    for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
        std::array<Vec3, 3> corners;
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const auto& position = mesh.vertices[mesh.indices[first + corner]].position;
            corners[corner] = {position[0], position[1], position[2]};
        }
        const Vec3 centre = (corners[0] + corners[1] + corners[2]) * (1.0 / 3);
        const Vec3 u = corners[1] - corners[0];
        const Vec3 v = corners[2] - corners[0];
        ASSERT_NEAR(heights.heightAt(centre.x, centre.z), centre.y, 1e-3);
        ASSERT_LT(u.x * v.z - u.z * v.x, 0) << "clockwise from above";
    }
    const CellHeights east = cellHeights(*field.sample(square(100.1 + 333.3, 0, 333.3, 12)));
    for (int row = 0; row <= 12; ++row) {
        EXPECT_EQ(heights.at(12, row), east.at(0, row));
    }
}

TEST(Pictures, AreLitFromTheWest) {
    const auto brightness = [](float rise) {
        Samples samples(square(0, 0, 10, 1));
        for (int at = 0; at < 16; ++at) {
            samples.at(at % 4 - 1, at / 4 - 1) = 500 + rise * static_cast<float>(at % 4 - 1);
        }
        return paintTerrain(samples, {1, 1000}).pixels[1];
    };
    EXPECT_GT(brightness(5), brightness(-5) + 30);
}

} // namespace
} // namespace farfield::testing
