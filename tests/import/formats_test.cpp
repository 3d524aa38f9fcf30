#include "farfield/authoring/project.h"
#include "farfield/import/import.h"
#include "farfield/terrain/pack.h"
#include "support/files.h"

#include <gdal.h>
#include <gdal_frmts.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <bit>
#include <cstring>

namespace farfield::testing {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;
using Heights = std::function<double(int column, int line)>;

/// Smooth, and different whichever way it is turned. Lines count from the north.
double hill(int column, int line) {
    return std::round(9000 + 3000 * std::sin(column / 17.0) * std::cos(line / 29.0) + 7 * column - 3 * line);
}

class Heightmaps : public ::testing::Test {
protected:
    std::filesystem::path writeRaw(const std::string& name, int width, int height, const Heights& heights,
                                   ByteOrder order = ByteOrder::little) const {
        const bool floats = name.ends_with("32");
        std::string bytes;
        for (int place = 0; place < width * height; ++place) {
            const double sample = heights(place % width, place / width);
            const std::uint32_t bits =
                floats ? std::bit_cast<std::uint32_t>(static_cast<float>(sample)) : static_cast<std::uint32_t>(sample);
            for (int byte = 0, depth = floats ? 4 : 2; byte < depth; ++byte) {
                bytes += static_cast<char>(bits >> 8 * (order == ByteOrder::big ? depth - 1 - byte : byte));
            }
        }
        return folder.write(name, bytes);
    }

    std::filesystem::path writeWith(const char* driver, const std::string& name, GDALDataType type, int width,
                                    int height, const Heights& heights, std::vector<const char*> options = {},
                                    int bands = 1) const {
        GDALAllRegister();
        GDALDatasetH memory = GDALCreate(GDALGetDriverByName("MEM"), "", width, height, bands, type, nullptr);
        Raster raster = rasterOf(width, height, 1, heights);
        for (int band = 1; band <= bands; ++band) {
            EXPECT_EQ(GDALRasterIO(GDALGetRasterBand(memory, band), GF_Write, 0, 0, width, height,
                                   raster.heights.data(), width, height, GDT_Float32, 0, 0),
                      CE_None);
        }
        options.push_back(nullptr);
        GDALClose(GDALCreateCopy(GDALGetDriverByName(driver), (folder / name).c_str(), memory, 0, options.data(),
                                 nullptr, nullptr));
        GDALClose(memory);
        return folder / name;
    }

    Result<ImportResult> run(ImportRequest request) const {
        request.folder = folder / "out";
        request.overwrite = true;
        return importTerrain(request);
    }

    /// As `farfield heightmap` gives them.
    std::vector<float> heightsOf(const Result<ImportResult>& result) const {
        EXPECT_TRUE(result && writeHeightmap(result->pack, folder / "back.r32", {}, {.force = true}))
            << (result ? "" : result.error().message);
        const std::string bytes = readFile(folder / "back.r32");
        std::vector<float> heights(bytes.size() / 4);
        std::memcpy(heights.data(), bytes.data(), bytes.size());
        return heights;
    }

    static std::vector<float> expected(int width, int height, const Heights& heights) {
        return rasterOf(width, height, 1, heights).heights;
    }

    ScratchFolder folder;
};

TEST_F(Heightmaps, ComeBackExactlyAndTheRightWayRoundFromEveryFormat) {
    for (const std::filesystem::path& file :
         {writeWith("GTiff", "a.TIF", GDT_Int16, 150, 70, hill,
                    {"TILED=YES", "COMPRESS=DEFLATE", "BLOCKXSIZE=32", "BLOCKYSIZE=32"}),
          writeWith("GTiff", "b.tiff", GDT_Float32, 150, 70, hill),
          writeWith("PNG", "c.Png", GDT_UInt16, 150, 70, hill),
          writeWith("PNG", "grey-as-rgb.png", GDT_UInt16, 150, 70, hill, {}, 3), writeRaw("e.RAW", 150, 70, hill),
          writeRaw("f.r32", 150, 70, hill)}) {
        EXPECT_TRUE(heightsOf(run({.files = {file}, .size = {{150, 70}}})) == expected(150, 70, hill)) << file;
    }
    const Result<ImportResult> grid =
        run({{folder.write("d.ASC", "ncols 3\nnrows 2\nxllcorner 500000\nyllcorner 4000000\ncellsize 25\nNODATA_value "
                                    "-9999\n1 2 3\n4 5 -9999\n")}});
    EXPECT_THAT(heightsOf(grid), ::testing::ElementsAre(1, 2, 3, 4, 5, 4));
    EXPECT_EQ(grid->spacingX, 25);

    const Result<ImportResult> first = run({{folder / "c.Png"}});
    ASSERT_TRUE(writeHeightmap(first->pack, folder / "again.tif"));
    EXPECT_TRUE(heightsOf(run({{folder / "again.tif"}})) == expected(150, 70, hill));
}

TEST_F(Heightmaps, GiveFloatsBackWithinAPartIn65535) {
    const auto fine = [](int column, int line) { return hill(column, line) / 7.3 - 1500; };
    const Result<ImportResult> result = run({{writeRaw("a.r32", 90, 90, fine)}});
    EXPECT_THAT(
        heightsOf(result),
        ::testing::Pointwise(
            ::testing::FloatNear(static_cast<float>(result->stats.range.max - result->stats.range.min) / 65'535),
            expected(90, 90, fine)));
}

TEST_F(Heightmaps, KeepAllSixteenBitsIgnoreGammaAndScaleToTheVeryEnds) {
    const auto samples = [](int column, int) { return std::array{0, 1, 255, 256, 65'535}[column]; };
    std::string png = readFile(writeWith("PNG", "a.png", GDT_UInt16, 5, 2, samples));
    png.insert(33, std::string("\0\0\0\4gAMA\0\0\xB1\x8F\x0B\xFC\x61\x05", 16)); // 1/2.2, after the header
    const std::filesystem::path file = folder.write("gamma.png", png);
    EXPECT_EQ(heightsOf(run({{file}})), expected(5, 2, samples));
    EXPECT_EQ(heightsOf(run({.files = {file}, .heightRange = {{0, 320.574}}}))[4], 320.574F);
    runIn(folder, "echo iVBORw0KGgoAAAANSUhEUgAAAAIAAAACEAAAAAFwSr4tAAAAEUlE"
                  "QVR4nGNgYARCBob/zC8ABAYB7T21tzkAAAAASUVORK5CYII= | base64 -d > interlaced.png");
    EXPECT_THAT(heightsOf(run({{folder / "interlaced.png"}})), ::testing::ElementsAre(1, 256, 255, 1000));
    EXPECT_THAT(run({{writeWith("PNG", "b.png", GDT_Byte, 4, 2, samples)}})->assumptions,
                Contains(HasSubstr("terraces")));
}

TEST_F(Heightmaps, WithoutAHeaderAskForTheirSizeAndWarnOfTheirByteOrder) {
    const std::filesystem::path file = writeRaw("a.r16", 300, 170, hill, ByteOrder::big);
    EXPECT_THAT(
        run({{file}}).error().message,
        HasSubstr(
            "its 102000 bytes are not a square; give its columns and rows with --size WxH (it looks like 300x170)"));
    EXPECT_THAT(run({.files = {file}, .size = {{300, 171}}}).error().message, HasSubstr("not that many samples"));
    EXPECT_THAT(run({.files = {file}, .size = {{300, 170}}})->assumptions, Contains(HasSubstr("try --byte-order big")));
    EXPECT_TRUE(heightsOf(run({.files = {file}, .size = {{300, 170}}, .byteOrder = ByteOrder::big})) ==
                expected(300, 170, hill));
    EXPECT_EQ(guessLayout(writeRaw("b.r32", 256, 64, hill, ByteOrder::big)).value_or(RawLayout{}).width, 256)
        << "though it could be a square";
}

TEST_F(Heightmaps, JoinByTheirNamesWithOrWithoutSharedEdges) {
    for (const auto& [across, down, side, step, northwards] :
         {std::tuple{3, 3, 129, 128, false}, {12, 2, 32, 32, false}, {2, 3, 33, 32, true}}) {
        ImportRequest request;
        for (int tile = across * down - 1; tile >= 0; --tile) {
            const int x = tile % across;
            const int y = tile / across;
            request.files.push_back(writeRaw(
                "t_x" + std::to_string(x) + "_Y" + std::to_string(northwards ? down - y : y) + ".r16", side, side,
                [&, stride = step](int column, int line) { return hill(x * stride + column, y * stride + line); }));
        }
        EXPECT_TRUE(heightsOf(run(request)) == expected((across - 1) * step + side, (down - 1) * step + side, hill))
            << across;
    }
    EXPECT_THAT(run({{writeRaw("one.r16", 4, 4, hill), writeRaw("two.r16", 4, 4, hill)}}).error().message,
                HasSubstr("such as _x3_y7"));
}

TEST_F(Heightmaps, KeepEveryLevelWithinTheValidRangeToEveryEdge) {
    const Result<ImportResult> result =
        run({{writeWith("GTiff", "a.tif", GDT_Int16, 300, 200,
                        [](int column, int line) { return column > 250 || line % 50 == 0 ? -32'768 : -400; })}});
    EXPECT_EQ(result->stats.voids, 49 * 200 + 4 * 251);
    for (const int quads : {299, 70, 9, 1}) {
        const Samples samples = *(*TerrainPack::open(result->pack))->sample({{{}, {299, 0, 199}}, quads});
        for (int place = 0; place < (quads + 1) * (quads + 1); ++place) {
            ASSERT_EQ(samples.at(place % (quads + 1), place / (quads + 1)), -400);
        }
    }
}

TEST_F(Heightmaps, HaveTheirVoidsFilledByBandsAsSmoothlyAsAtOnce) {
    Result<Spool> spool = Spool::create(folder.path(), 200, 300);
    const auto ramp = [](int column, int row) {
        return std::hypot(column - 90, row - 150) < 70 ? NAN : column + row * 0.5;
    };
    Raster raster = rasterOf(200, 300, 1, ramp);
    ASSERT_TRUE(spool->write(0, 0, raster.heights) && spool->fillVoids([](double) { return true; }, 4000) &&
                spool->read(0, 0, raster.heights));
    for (int row = 1; row < raster.height; ++row) {
        ASSERT_LT(std::abs(raster.at(90, row) - raster.at(90, row - 1)), 4) << row;
        ASSERT_NEAR(raster.at(90, row), 90 + row * 0.5, 20) << row;
    }
}

TEST_F(Heightmaps, CannotMakeTheImportReadAnotherFile) {
    const std::filesystem::path other = writeWith("GTiff", "other.tif", GDT_Int16, 4, 4, hill);
    const std::string virtualRaster =
        R"(<VRTDataset rasterXSize="4" rasterYSize="4"><VRTRasterBand dataType="Int16" band="1"><SimpleSource><SourceFilename>)" +
        other.string() + "</SourceFilename></SimpleSource></VRTRasterBand></VRTDataset>";
    EXPECT_FALSE(run({{folder.write("a.tif", virtualRaster)}})) << "though every driver is registered";
}

TEST_F(Heightmaps, LeaveNothingBehindWhenCancelledAtAnyPointOrOnAFullDisk) {
    const std::filesystem::path file =
        writeRaw("a.r32", 100, 100, [](int column, int line) { return column == 7 ? NAN : hill(column, line); });
    for (const double stop : {0.0, 0.3, 0.47, 0.51, 0.9}) {
        const Result<ImportResult> result = importTerrain(
            {.files = {file}, .folder = folder / "deep/out", .progress = [stop](double done) { return done < stop; }});
        EXPECT_THAT(result.error().message, HasSubstr("it was cancelled"));
    }
    const FullDisk full(1000);
    EXPECT_THAT(importTerrain({{file}, folder / "deep/out"}).error().message, HasSubstr("File too large"));
    EXPECT_FALSE(std::filesystem::exists(folder / "deep"));
}

TEST_F(Heightmaps, HaveNoCliffAtTheSeamOfAnEndlessAxis) {
    const Result<ImportResult> result = run({{writeRaw("a.r16", 257, 257, hill)}});
    World world = Document::open(result->world).readWorld().value_or(World{});
    const auto cellOf = [&](int lod, const GridCell& cell) {
        std::vector<Problem> problems;
        Cancellation never;
        return static_cast<const TerrainChunk&>(
                   **openSources(world, folder / "out", {}, problems)[0]->load({.lod = lod, .gridCell = cell}, never))
            .heights;
    };
    const CellHeights middle = cellOf(1, {8, 8});
    ASSERT_GT(std::abs(cellOf(1, {1, 1}).at(0, 0) - cellOf(1, {1, 16}).at(48, 0)), 200);
    world.endless = {true, true};
    for (const int lod : {1, 3}) {
        for (const int other : {1, 7, 16}) {
            const std::array cells{cellOf(lod, {other, 1}), cellOf(lod, {other, 16}), cellOf(lod, {1, other}),
                                   cellOf(lod, {16, other})};
            for (int step = 0, last = cells[0].quads; step <= last; ++step) {
                ASSERT_NEAR(cells[0].at(0, step), cells[1].at(last, step), 0.01);
                ASSERT_NEAR(cells[2].at(step, 0), cells[3].at(step, last), 0.01);
            }
        }
    }
    EXPECT_EQ(cellOf(1, {8, 8}).values, middle.values);
}

TEST_F(Heightmaps, AreGeneratedAndGivenBackByTheCommandLine) {
    const std::string program = "'" FARFIELD_PROGRAM "' ";
    const Outcome made = runIn(folder, program + "generate -o a --size 130 --seed 3 --json && " + program +
                                           "heightmap a/world.yaml -o a.r32 >&2");
    ASSERT_EQ(made.status, 0) << made.err;
    EXPECT_EQ(readFile(folder / "a.r32").size(), 130U * 130 * 4);
    const Outcome again =
        runIn(folder, program + "import a.r32 -o b --json --size 130x130 --byte-order LITTLE --spacing 2");
    EXPECT_EQ(nlohmann::json::parse(again.out)["max"], nlohmann::json::parse(made.out)["max"]);
    EXPECT_EQ(runIn(folder, program + "generate -o a --size 130 --seed 4").status, 1) << "it overwrites no world";
    EXPECT_EQ(runIn(folder, program + "import a.r32 -o c --height-range=-5..5 --size 130").status, 2);
}

TEST_F(Heightmaps, FromOtherPeopleGiveTheirKnownResults) {
    const std::filesystem::path data = realData("terrain").value_or("");
    if (data.empty()) {
        GTEST_SKIP() << "FARFIELD_REAL_DATA is not set";
    }
    const auto figuresOf = [](const Result<ImportResult>& result) {
        return std::vector<double>{1.0 * result->width, 1.0 * result->height, result->stats.range.min,
                                   result->stats.range.max, static_cast<double>(result->stats.voids)};
    };
    using ::testing::ElementsAre;
    EXPECT_THAT(figuresOf(run({{data / "N41E001.hgt"}})), ElementsAre(1201, 1201, -20, 1204, 134));
    EXPECT_THAT(figuresOf(run({{data / "etopo1_1deg.tif"}})), ElementsAre(361, 181, -9200, 5855, 0));
    EXPECT_THAT(figuresOf(run({{data / "gz_dem_unfinished.tif"}})), ElementsAre(33, 33, -10, 1909, 282));
    EXPECT_THAT(figuresOf(run({.files = {data / "alps-montblanc.png"}, .heightRange = {{454, 4810}}})),
                ElementsAre(647, 647, 454, 4810, 0));
    EXPECT_THAT(figuresOf(run({{data / "whitemtns_385.png"}})), ElementsAre(385, 385, 115, 1908, 0));
    const std::vector<float> whole = heightsOf(run({{data / "whitemtns_385.png"}}));
    const auto tilesIn = [&](const char* name) {
        return heightsOf(run({{std::filesystem::directory_iterator(data / name), {}}}));
    };
    EXPECT_TRUE(tilesIn("tiles_shared_edge") == whole);
    EXPECT_TRUE(tilesIn("tiles_abutting") ==
                expected(384, 64, [&whole](int column, int line) { return whole[line * 385 + column]; }));
    EXPECT_EQ(heightsOf(run({{data / "basi0g16.png"}})), heightsOf(run({{data / "basn0g16.png"}})));
    EXPECT_EQ(run({{data / "g25n0g16.png"}})->width, 32);
    EXPECT_THAT(run({{data / "basn0g08.png"}})->assumptions, Contains(HasSubstr("terraces")));
}

} // namespace
} // namespace farfield::testing
