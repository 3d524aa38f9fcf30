#include "farfield/level/table_reader.h"

#include "farfield/world/text.h"
#include "support/files.h"

#include <gmock/gmock.h>
#define ZLIB_CONST
#include <zlib.h>

#include <numeric>

namespace farfield::testing {
namespace {

using ::testing::HasSubstr;
using Causes = std::initializer_list<std::pair<std::string, const char*>>;

std::string gzipped(const std::string& text) {
    std::string packed(text.size() + 100, '\0');
    z_stream stream{.next_in = reinterpret_cast<const Bytef*>(text.data()),
                    .avail_in = static_cast<uInt>(text.size()),
                    .next_out = reinterpret_cast<Bytef*>(packed.data()),
                    .avail_out = static_cast<uInt>(packed.size())};
    deflateInit2(&stream, 1, Z_DEFLATED, MAX_WBITS + 16, 8, Z_DEFAULT_STRATEGY);
    deflate(&stream, Z_FINISH);
    packed.resize(stream.total_out);
    deflateEnd(&stream);
    return packed;
}

/// Each object as "asset x,z", or the error.
std::string objectsIn(const std::string& csv) {
    const Result<ObjectTable> table = parseObjectTable(csv, "o.csv");
    std::string found;
    for (std::size_t row = 0; table && row < table->size(); ++row) {
        found += text::join(table->assetNames[table->assets[row]].text, " ", table->positions[row].x, ",",
                            table->positions[row].z, ";");
    }
    return table ? found : table.error().message;
}

/// Each asset as "name bytes", or the error.
std::string assetsIn(const std::string& csv) {
    const Result<AssetTable> table = parseAssetTable(csv, "a.csv");
    std::string found;
    for (const Asset& asset : table ? table->assets : std::vector<Asset>()) {
        found += text::join(asset.name, " ", asset.bytes, ";");
    }
    return table ? found : table.error().message;
}

TEST(ObjectTables, AreReadAsPeopleSaveThem) {
    const std::string plain = "asset,x,z\noak,1.5,2\nelm,1200,-3\n";
    std::string utf16 = "\xFF\xFE";
    for (const char letter : std::string("asset\tx\tz\r\noak\t1.5\t2\r\nelm\t1200\t-3\r\n")) {
        utf16 += {letter, '\0'};
    }
    for (const std::string& csv : std::initializer_list<std::string>{
             plain, utf16, gzipped(plain), gzipped(plain.substr(0, 13)) + gzipped(plain.substr(13)),
             "\uFEFFAsset, X , Z\r\n oak , 1.5, 2\r\n\r\n,,\r\n elm, 1.2e3, -3",
             "z,note,asset,x,\r2,\"a, \"\"b\"\"\n c\",\"oak\",\"1.5\",\r-3,#N/A,elm,+01200,",
             "sep=;\nThe asset list, by x and z\n\nasset;x;z\n;m;m\noak;1,5;2\nelm;1.200,0;\u22123\n",
             "asset,x,z\noak,\"1,5\",2\nelm,1 200,-3\n", "asset,x,z\noak,1.5,2\nelm,\"1,200\",-3\n",
             "asset,X (cm),z [km]\noak,150,0.002\nelm,120000,-0.003\n",
             "asset,x,z\n,(cm),mm\noak,150,2000\nelm,1.2 km,-3m\n",
             "# by the exporter\n# asset  x  z\n oak  1.5  2\n# the wood\n#\n elm  1200  -3\n",
             "```csv\nasset,x\uFF08cm\uFF09,z\n,-,-\noak,150,2\nelm,120000,-3\n```\n",
             "id|asset|x|z\n#1|oak|1.5|2\nid|asset|x|z\n#2|elm|1200|-3\n"}) {
        EXPECT_EQ(objectsIn(csv), "oak 1.5,2;elm 1200,-3;") << csv;
    }
    EXPECT_EQ(objectsIn("asset,x,z\n"), "");
    EXPECT_EQ(objectsIn("asset,x,z\n\"oak \",1,2\n\"a,b\",1,2\n"), "oak  1,2;a,b 1,2;");
}

TEST(ObjectTables, HaveEveryColumn) {
    const Result<ObjectTable> table = parseObjectTable("asset,x,y,z,Yaw (rad),qx,qy,qz,qw,scale,sx,sy,sz,size "
                                                       "(cm),minX,min y,min_z,max_x,max_y,max_z,tag,id,Owner (team),\n"
                                                       "oak,1,2,3,,0,2,0,0,,1,2,3,250,0,0,0,4,6,8,ruins,007,red,\n"
                                                       "\n"
                                                       "oak,4,,6,1.5707963267948966,,,,,2,,,,,,,,,,,,,\n",
                                                       "o.csv");
    ASSERT_TRUE(table) << table.error().message;
    const AssetCatalog catalog({{.name = "oak", .size = 10}}, nullptr);
    EXPECT_EQ(table->object(0, 0, catalog),
              (PlacedObject{
                  0, {1, 2, 3}, {0, 1, 0, 0}, {1, 2, 3}, false, 2.5, Bounds{{}, {4, 6, 8}}, "007", "ruins", {"red"}}));
    const PlacedObject second = table->object(1, 0, catalog);
    EXPECT_EQ(second, (PlacedObject{0, {4, 0, 6}, second.rotation, {2, 2, 2}, true, 20, std::nullopt, "", "", {""}}));
    EXPECT_NEAR(second.rotation.apply({0, 0, 1}).x, 1, 1e-12); // north turns to east
    EXPECT_EQ(table->columns.at(0).name(), "Owner (team)");
    EXPECT_EQ(table->lines, (std::vector{2, 4}));
    EXPECT_EQ(table->firstLineWithout, (std::array{0, 4, 0}));
}

TEST(ObjectTables, ThatAreWrongOrAmbiguousGetTheLineAndTheCause) {
    const std::string packed = gzipped("asset,x,z\noak,1,2\n");
    for (const auto& [csv, cause] : Causes{
             {"asset,x,z\noak,1,2\noak,one,2\n", "o.csv:3: column 'x': expected a number, not 'one'"},
             {"asset,x,z\noak,nan,2\n", "o.csv:2: column 'x': expected a number, not 'nan'"},
             {"asset,x,z\noak,1,02-Jan\n", "o.csv:2: column 'z': expected a number, not '02-Jan'"},
             {"asset,x,z\noak,#REF!,2\n", "o.csv:2: column 'x': '#REF!' is a spreadsheet's error"},
             {"asset,x,z\noak,1e13,2\n", "o.csv:2: column 'x': '1e13' is past the limit"},
             {"asset,x,z,size\noak,1,2,-1\n", "o.csv:2: column 'size': '-1' must not be negative"},
             {"asset,x,z\n,1,2\n", "o.csv:2: column 'asset': the name is blank"},
             {"asset,x,z\no\xE4k,1,2\n", "o.csv:2: column 'asset': this is not UTF-8"},
             {"asset,x,z\noak,1,5,2,5\n", "o.csv:2: this row has 5 values where the header has 3"},
             {"asset;x;z\noak;1,500;2\n", "o.csv:2: column 'x': the comma in '1,500' may mark decimals or thousands"},
             {"asset;x;z\noak;1,5;2\noak;2.5;2\n", "o.csv:3: column 'x': '2.5' has a decimal point"},
             {"asset,x,X (cm),z\n", "o.csv:1: two columns are named 'x'"},
             {"asset,x (px),z\n", "o.csv:1: column 'x (px)': 'px' is not a unit for it"},
             {"A title\nassets,x,z\n",
              "o.csv:2: there is no column named 'asset'; the nearest in this row is 'assets'"},
             {"asset,x,z,qx,qy,qz\n", "o.csv:1: there is no column named 'qw'"},
             {"asset,x,z,qx,qy,qz,qw\noak,1,2,0,,0,1\n", "o.csv:2: column 'qy': it is blank"},
             {"asset,x,z,qx,qy,qz,qw\noak,1,2,0,0,0,0\n", "o.csv:2: 'qx' to 'qw' are all 0"},
             {"asset,x,z,scale,sx\noak,1,2,2,3\n", "o.csv:2: column 'sx': it differs from 'scale'"},
             {"asset,x,min_x,min_y,min_z,max_x,max_y,max_z\noak,1,0,5,0,1,1,1\n",
              "column 'min_y': it is more than 'max_y'"},
             {"asset,x,z,note\noak,1,2,\"big\noak,3,4,\noak,5,6,\"small\"\n",
              "o.csv:2: a quote in this row is never closed"},
             {"asset,x,z,yaw\noak,1,2,90\noak,3,4", "o.csv:3: the file ends in the middle of this row"},
             {packed.substr(0, packed.size() - 10), "o.csv: the gzip file is cut short"},
             {packed.substr(0, packed.size() - 8) + "12345678", "o.csv: the gzip file is damaged"},
             {"asset,x,z\noak,1,2\noak,3,4\nTotal,4,6\n", "o.csv:4: this row adds up the rows above it"},
             {"PK\x03\x04", "o.csv: this is a workbook"},
             {"", "o.csv:1: the file is empty"}}) {
        EXPECT_THAT(objectsIn(csv), HasSubstr(cause));
    }
}

TEST(AssetTables, TakeSizesWithUnitsAndMarksBetweenThousands) {
    for (const char* csv :
         {"asset,bytes\noak,2097152\nelm,1536\n", "Asset,kind,Bytes\noak,tree,2 MiB\nelm,,1.5KiB\n",
          "asset;bytes (KiB)\noak;2 MiB\nelm;1,5\n", "asset;bytes\noak;2.097.152\nelm;1.536\n",
          "asset,bytes\noak,2097152\nelm,\"1,536\"\n", "asset,bytes\noak,2.097152E+06\nelm,1536.0\n"}) {
        EXPECT_EQ(assetsIn(csv), "oak 2097152;elm 1536;") << csv;
    }
    for (const auto& [csv, cause] :
         Causes{{"asset,bytes\noak,1.5\n", "a.csv:2: column 'bytes': '1.5' is not a whole number"},
                {"asset,bytes\noak,2 Mb\n", "a.csv:2: column 'bytes': expected a number, not '2 Mb'"},
                {"asset,bytes\noak,1\nelm,2\nSum,3\n", "a.csv:4: this row adds up"},
                {"asset,bytes\noak,-1\n", "must not be negative"},
                {"asset,bytes\noak,2 TiB\n", "past the limit"},
                {"asset,size\noak,2\n", "a.csv:1: there is no column named 'bytes'"}}) {
        EXPECT_THAT(assetsIn(csv), HasSubstr(cause));
    }
}

TEST(AssetTables, HaveEveryColumnAndPathsFromTheWorldsFolder) {
    const ScratchFolder folder;
    std::filesystem::create_directory(folder / "level");
    folder.write("level/a.csv",
                 "asset,bytes,disk_bytes,size,model,simpler\noak,100,40,14,models\\oak.glb,card\ncard,,,,,\n");
    folder.write("level/n.csv", "needs,asset\ncard,oak\n,card\n");
    const Result<AssetTable> table = readAssetTable(folder.path(), {"level/a.csv", "level/n.csv"});
    ASSERT_TRUE(table) << table.error().message;
    EXPECT_EQ(table->assets, (std::vector<Asset>{{"oak", 100, 40, 14, "level/models/oak.glb", {}, "card"}, {"card"}}));
    EXPECT_EQ(table->blankBytes, 1);
    const AssetCatalog catalog({}, std::make_shared<AssetTable>(*table));
    EXPECT_EQ(catalog.withNeeds(std::array{0}), (std::vector{1, 0}));
    EXPECT_EQ(catalog.withNeeds(std::array{1}), std::vector{1});
}

TEST(Levels, FromOtherPeopleAreReadAsTheyAre) {
    const std::filesystem::path folder = realData("levels").value_or("");
    if (folder.empty()) {
        GTEST_SKIP() << "FARFIELD_REAL_DATA is not set";
    }
    for (const auto& [level, ending, objectCount, assetCount, bytes] :
         {std::tuple{"napata", ".csv", 14'171U, 997U, Bytes{173'199'785}},
          {"mosaic", ".csv.gz", 475'847U, 12'760U, Bytes{1'235'762'002}}}) {
        const Result<ObjectTable> objects = readObjectTable(folder / level, text::join("objects", ending));
        const Result<AssetTable> assets =
            readAssetTable(folder / level, {text::join("assets", ending), text::join("dependencies", ending)});
        ASSERT_TRUE(objects) << objects.error().message;
        ASSERT_TRUE(assets) << assets.error().message;
        EXPECT_EQ(objects->size(), objectCount);
        EXPECT_EQ(assets->assets.size(), assetCount);
        EXPECT_EQ(std::transform_reduce(assets->assets.begin(), assets->assets.end(), Bytes{0}, std::plus(),
                                        std::mem_fn(&Asset::bytes)),
                  bytes);
        EXPECT_TRUE(AssetCatalog({}, std::make_shared<AssetTable>(*assets)).problems().empty());
    }
}

} // namespace
} // namespace farfield::testing
