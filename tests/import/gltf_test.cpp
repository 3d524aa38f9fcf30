#include "import/gltf_scene.h"
#include "import/level_fixture.h"

#include <numbers>
#include <sstream>

namespace farfield::testing {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using Json = nlohmann::json;

constexpr double halfRoot = std::numbers::sqrt2 / 2;
/// 2 by 1 pixels of pure green.
constexpr std::string_view greenPng =
    "iVBORw0KGgoAAAANSUhEUgAAAAIAAAABCAIAAAB7QOjdAAAADUlEQVR4nGNg+M8ARAAHAAH/YKtA0QAAAABJRU5ErkJggg==";

class Gltf : public LevelFixture {
protected:
    LevelResult importScene() { return import({.file = folder.write("scene.glb", scene.glb())}); }
    std::string failure() const {
        const Result<LevelResult> result = tryImport({.file = folder.write("scene.glb", scene.glb())});
        return result ? "it was imported" : result.error().message;
    }

    /// Where a point of a model, in glTF's axes, is drawn.
    Vec3 drawn(std::size_t row, const Vec3& point) const {
        const PlacedObject placed = object(row);
        return placed.position +
               placed.rotation.apply({point.x * placed.scale.x, point.y * placed.scale.y, -point.z * placed.scale.z});
    }

    GltfScene scene;
};

TEST_F(Gltf, NestedMirroredAndMatrixNodesOfTheDefaultSceneAreObjects) {
    scene.json["nodes"] = {
        {{"translation", {100, 0, 10}},
         {"rotation", {0, halfRoot, 0, halfRoot}},
         {"scale", {2, 2, 2}},
         {"children", {1, 2}}},
        {{"mesh", 0}, {"name", "Rock"}, {"translation", {1, 0, 0}}},
        {{"mesh", 0}, {"name", "Rock"}, {"scale", {1, -1, 3}}, {"extras", {{"tag", "ruins"}, {"Hit Points", 7}}}},
        {{"mesh", 0}, {"matrix", {0, 1, 0, 0, 0, 0, 2, 0, 3, 0, 0, 0, 5, 6, 7, 1}}},
        {{"mesh", 0}, {"name", "in the other scene"}}};
    scene.json["scenes"] = {{{"nodes", {4}}}, {{"nodes", {0, 3}}}};
    scene.json["scene"] = 1;
    EXPECT_THAT(importScene().warnings, IsEmpty());
    EXPECT_THAT(findings, IsEmpty());
    ASSERT_EQ(table().size(), 3U);

    // A quarter turn about y takes glTF's x to -z, and its z to x. Then z is negated.
    EXPECT_THAT(object(0).position, isAt(100, 0, -8));
    EXPECT_THAT(drawn(0, {1, 2, 3}), isAt(106, 4, -6));
    EXPECT_THAT(table().bounds[0].min, isAt(100, 0, -8));
    EXPECT_THAT(table().bounds[0].max, isAt(106, 4, -6));
    EXPECT_THAT(drawn(1, {1, 2, 3}), isAt(118, -4, -8));
    EXPECT_THAT(drawn(2, {1, 2, 3}), isAt(14, 7, -11));
    EXPECT_THAT((std::array{object(0).id, object(1).id, object(2).id}), ElementsAre("Rock#1", "Rock#2", "3"));
    EXPECT_EQ(object(1).tag, "ruins");
    EXPECT_EQ(table().columns.at(1).name(), "extras_hit_points");
    EXPECT_THAT(object(1).columns, ElementsAre("2", "7"));
}

TEST_F(Gltf, EachGpuInstanceIsAnObjectWithinItsNode) {
    const Json attributes{{"TRANSLATION", scene.addAccessor({1, 2, 3, 40, 0, 0}, 3)},
                          {"ROTATION", scene.addAccessor({0, 0, 0, 1, 0, 1, 0, 0}, 4)},
                          {"SCALE", scene.addAccessor({1, 1, 1, 1, 2, 3}, 3)}};
    scene.json["nodes"][0].update({{"name", "trees"},
                                   {"translation", {0, 0, 100}},
                                   {"extensions", {{"EXT_mesh_gpu_instancing", {{"attributes", attributes}}}}}});
    importScene();
    ASSERT_EQ(table().size(), 2U);
    EXPECT_THAT(object(0).position, isAt(1, 2, -103));
    EXPECT_THAT(drawn(1, {1, 1, 1}), isAt(39, 2, -97));
    EXPECT_EQ(object(1).id, "trees/1");

    scene.json["buffers"][0]["uri"] = "absent.bin";
    EXPECT_THAT(failure(), HasSubstr("the GPU instances of 1 node are left out"));
}

TEST_F(Gltf, MeshesNeedMaterialsWhichNeedImagesThatAreEstimatedAndCountedOnce) {
    std::string ktx = "\xABKTX 20\xBB\r\n\x1A\n" + std::string(20, '\0');
    ktx[20] = 96;
    ktx[24] = 64;
    folder.write("stone wall.ktx2", ktx);
    scene.json["images"] = {{{"uri", "stone%20wall.ktx2"}},
                            {{"uri", "./stone wall.ktx2"}},
                            {{"uri", "data:image/png;base64," + std::string(greenPng)}},
                            {{"uri", "gone.png"}}};
    scene.json["textures"] = {
        {{"source", 0}}, {{"source", 3}, {"extensions", {{"KHR_texture_basisu", {{"source", 1}}}}}}, {{"source", 2}}};
    scene.json["materials"][0].update(
        {{"normalTexture", {{"index", 0}}},
         {"extensions", {{"KHR_materials_sheen", {{"sheenColorTexture", {{"index", 2}}}}}}}});
    scene.json["materials"].push_back({{"name", "red"}, {"emissiveTexture", {{"index", 1}}}});
    const LevelResult result = importScene();
    EXPECT_THAT(result.warnings,
                ElementsAre(HasSubstr("2 images are an estimate"), HasSubstr("1 image are left blank")));
    EXPECT_EQ(asset("mesh/wedge").bytes, 36U);
    EXPECT_EQ(asset("mesh/wedge").size, 3);
    EXPECT_THAT(asset("mesh/wedge").needs, ElementsAre("material/red#0"));
    EXPECT_THAT(asset("material/red#0").needs, ElementsAre("image/stone wall.ktx2", "image/1"));
    EXPECT_THAT(asset("material/red#1").needs, ElementsAre("image/stone wall.ktx2"));
    EXPECT_EQ(asset("image/stone wall.ktx2").bytes, 8192U);
    EXPECT_EQ(asset("image/stone wall.ktx2").diskBytes, 32U);
    EXPECT_EQ(result.level.assetBytes, 36U + 2 * 256 + 8192 + 10);
    EXPECT_THAT(readFile(folder / "out/assets.csv"), HasSubstr("bytes estimated from 96 by 64 pixels"));
}

TEST_F(Gltf, EachMeshBecomesAModelWithItsBaseColourAndAStaleOneGoes) {
    scene.json["images"] = {{{"uri", "data:image/png;base64," + std::string(greenPng)}}};
    scene.json["textures"] = {{{"source", 0}}};
    scene.json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"] = {{"index", 0}};
    importScene();
    const std::filesystem::path first = folder / "out" / asset("mesh/wedge").model;
    const std::string model = readFile(first);
    EXPECT_THAT(model, HasSubstr(R"("baseColorFactor":[0.0,0.25,0.0,1.0])"));
    EXPECT_THAT(model, HasSubstr(scene.buffer)) << "the vertices, in glTF's own axes";
    const Result<Level> again = readLevel({.file = first});
    ASSERT_TRUE(again) << again.error().message;
    EXPECT_THAT(again->objects->bounds[0].min, isAt(0, 0, -3));

    const std::filesystem::path own = folder.write("out/models/mine.glb", "mine");
    scene.json["materials"][0]["pbrMetallicRoughness"].erase("baseColorTexture");
    importScene();
    EXPECT_THAT(readFile(folder / "out" / asset("mesh/wedge").model), HasSubstr("[1.0,0.25,0.5,1.0]"));
    EXPECT_FALSE(std::filesystem::exists(first));
    EXPECT_TRUE(std::filesystem::exists(own));
}

TEST_F(Gltf, ImportingAgainKeepsWhatTheSceneDoesNotSayAndModelsInUse) {
    scene.json["images"] = {{{"uri", "gone.png"}}};
    scene.json["textures"] = {{{"source", 0}}};
    scene.json["materials"][0]["normalTexture"] = {{"index", 0}};
    importScene();
    const std::string model = asset("mesh/wedge").model;
    folder.write("out/assets.csv",
                 "asset,bytes,simpler,model\nimage/gone.png,777\ncard,5\nmesh/wedge,1,card," + model + "\n");
    folder.write("out/world.yaml",
                 readFile(folder / "out/world.yaml") + "assets: [{name: mine, bytes: 1, model: " + model + "}]\n");
    scene.json["materials"][0]["pbrMetallicRoughness"]["baseColorFactor"] = {0, 0, 1, 1};
    EXPECT_THAT(importScene().warnings, Contains(HasSubstr("the scene gives other bytes for 1 asset")));
    EXPECT_EQ(asset("image/gone.png").bytes, 777U);
    EXPECT_EQ(asset("mesh/wedge").simpler, "card");
    EXPECT_NE(asset("mesh/wedge").model, model);
    EXPECT_TRUE(std::filesystem::exists(folder / "out" / model));
}

TEST_F(Gltf, ALongWholeNumberInExtrasKeepsEveryDigit) {
    scene.json["nodes"][0]["extras"] = {{"guid", UINT64_MAX}};
    importScene();
    EXPECT_EQ(object(0).columns.back(), "18446744073709551615");
}

TEST_F(Gltf, ABufferMayBeBesideItAbsentOrCompressed) {
    scene.json["buffers"][0]["uri"] = "my%20data.bin";
    const std::filesystem::path file = folder.write("scene.GLTF", "\xEF\xBB\xBF" + scene.json.dump(1));
    EXPECT_THAT(import({.file = file}).warnings, ElementsAre(HasSubstr("the buffer 'my data.bin' is absent")));
    EXPECT_EQ(object(0).size, 3);
    EXPECT_EQ(asset("mesh/wedge").model, "");
    folder.write("my data.bin", scene.buffer);
    EXPECT_THAT(import({.file = file}).warnings, IsEmpty());
    EXPECT_NE(asset("mesh/wedge").model, "");

    scene.json["extensionsRequired"] = {"KHR_draco_mesh_compression"};
    scene.json["accessors"][0].erase("bufferView");
    scene.json["accessors"].push_back({{"componentType", 5123}, {"count", 3}, {"type", "SCALAR"}});
    scene.json["meshes"][0]["primitives"][0]["indices"] = 1;
    EXPECT_THAT(importScene().warnings, Contains(HasSubstr("compressed with 'KHR_draco_mesh_compression'")));
    EXPECT_EQ(object(0).size, 3);
    EXPECT_EQ(asset("mesh/wedge").bytes, 42U);
}

TEST_F(Gltf, QuantisedBoundsAreScaledAndShearIsSaid) {
    scene.json["accessors"][0].update({{"componentType", 5122}, {"normalized", true}, {"max", {32'767, 0, 0}}});
    scene.json["nodes"] = {{{"scale", {8, 1, 1}}, {"children", {1}}},
                           {{"mesh", 0}, {"rotation", {0, 0, 0.3826834, 0.9238795}}}};
    EXPECT_THAT(importScene().warnings, Contains(HasSubstr("the shear of 1 object")));
    EXPECT_THAT(table().bounds[0].max, isAt(8 * halfRoot, halfRoot, 0));
}

TEST_F(Gltf, ADamagedSceneSaysWhereAndWritesNothing) {
    const Json sound = scene.json;
    for (const auto& [pointer, value, cause] : std::vector<std::tuple<std::string, Json, std::string>>{
             {"/nodes/0/translation", {1, 2}, "nodes[0].translation must be 3 numbers"},
             {"/nodes/0/scale", {1, nullptr, 1}, "nodes[0].scale must be 3 numbers"},
             {"/nodes/0/mesh", 1, "nodes[0].mesh has '1', which is not one of the file's meshes"},
             {"/nodes/0/children", Json::array({0}), "is its own ancestor"},
             {"/nodes/0/translation", {1e300, 0, 0}, "nodes[0]: it lies beyond"},
             {"/meshes/0/primitives/0/attributes/POSITION", "0", "meshes[0].primitives[0].attributes"},
             {"/materials", 1, "materials must be a list of objects"},
             {"/scenes/0/nodes", Json::array(), "no node of the default scene has a mesh"},
             {"/asset/version", "1.0", "not a glTF file of version 2"}}) {
        scene.json = sound;
        scene.json[Json::json_pointer(pointer)] = value;
        EXPECT_THAT(failure(), ::testing::AllOf(HasSubstr("scene.glb: error: "), HasSubstr(cause)));
    }
    scene.json = sound;
    EXPECT_THAT(tryImport({.file = folder.write("cut.glb", scene.glb().substr(0, 99))}).error().message,
                HasSubstr("cut short"));
    EXPECT_THAT(tryImport({.file = folder.write("bad.gltf", "{\n\"asset\": }")}).error().message, HasSubstr("line 2"));
    EXPECT_FALSE(std::filesystem::exists(folder / "out"));

    scene.json["accessors"][0]["count"] = 4;
    EXPECT_THAT(importScene().warnings, ElementsAre(HasSubstr("accessors[0] is damaged")));
}

TEST_F(Gltf, BistroMatchesASeparateReader) {
    const std::optional<std::filesystem::path> levels = realData("levels");
    if (!levels) {
        GTEST_SKIP() << "FARFIELD_REAL_DATA is not set";
    }
    const LevelResult result = import({.file = *levels / "bistro/bistrox.gltf"});
    EXPECT_THAT(result.warnings, Contains(HasSubstr("'bistrox.bin' is absent")));
    EXPECT_THAT(findings, ElementsAre(HasSubstr("343 assets")));
    ASSERT_EQ(table().size(), 2909U);
    EXPECT_EQ(table().assetNames.size(), 551U);
    EXPECT_EQ(assetsOf(world)->size(), 551 + 254 + 343);

    std::map<std::string, std::size_t> rowOfNode;
    for (std::size_t row = 0; row < table().size(); ++row) {
        rowOfNode[object(row).columns.at(0)] = row;
    }
    std::string expected = readFile(*levels / "bistro/expected-objects.csv");
    std::ranges::replace_if(expected, [](char letter) { return letter == ',' || letter == '/'; }, ' ');
    std::istringstream rows(expected.substr(expected.find('\n')));
    std::string word;
    int mesh = 0;
    for (Vec3 at, low, high; rows >> word >> mesh >> at.x >> at.y >> at.z >> low.x >> low.y >> low.z >> high.x >>
                             high.y >> high.z >> word;) {
        const std::size_t row = rowOfNode.at(word);
        EXPECT_EQ(object(row).asset, mesh);
        EXPECT_THAT(object(row).position, isNear(Vec3{at.x, at.y, -at.z}, 0.002)) << "node " << word;
        EXPECT_THAT(table().bounds[row].min, isNear(Vec3{low.x, low.y, -high.z}, 0.002)) << "node " << word;
        EXPECT_THAT(table().bounds[row].max, isNear(Vec3{high.x, high.y, -low.z}, 0.002)) << "node " << word;
        rowOfNode.erase(word);
    }
    EXPECT_THAT(rowOfNode, IsEmpty());
}

} // namespace
} // namespace farfield::testing
