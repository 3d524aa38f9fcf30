#pragma once

#include <nlohmann/json.hpp>

#include <string>
#include <vector>

namespace farfield::testing {

/// Builds a glTF scene. Its first mesh is a triangle that fills the box from 0 to (1, 2, 3), of a red material.
struct GltfScene {
    using Json = nlohmann::json;

    Json json =
        Json::parse(R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"name": "wedge", "primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
        "materials": [{"name": "red", "pbrMetallicRoughness": {"baseColorFactor": [1, 0.25, 0.5, 1]}}]})");
    std::string buffer;

    GltfScene() {
        addAccessor({0, 0, 0, 1, 0, 3, 0, 2, 0}, 3);
        json["accessors"][0].update({{"min", {0, 0, 0}}, {"max", {1, 2, 3}}});
    }

    std::size_t addView(const std::string& bytes) {
        json["bufferViews"].push_back({{"buffer", 0}, {"byteOffset", buffer.size()}, {"byteLength", bytes.size()}});
        buffer += bytes;
        buffer.resize((buffer.size() + 3) / 4 * 4);
        json["buffers"][0]["byteLength"] = buffer.size();
        return json["bufferViews"].size() - 1;
    }

    std::size_t addAccessor(const std::vector<float>& values, std::size_t components) {
        const std::size_t view = addView({reinterpret_cast<const char*>(values.data()), values.size() * sizeof(float)});
        json["accessors"].push_back({{"bufferView", view},
                                     {"componentType", 5126},
                                     {"count", values.size() / components},
                                     {"type", "VEC" + std::to_string(components)}});
        return json["accessors"].size() - 1;
    }

    std::string glb() const {
        std::string text = json.dump();
        text.resize((text.size() + 3) / 4 * 4, ' ');
        const auto word = [](std::size_t value) {
            return std::string{static_cast<char>(value), static_cast<char>(value >> 8), static_cast<char>(value >> 16),
                               0};
        };
        return "glTF" + word(2) + word(28 + text.size() + buffer.size()) + word(text.size()) + "JSON" + text +
               word(buffer.size()) + std::string("BIN\0", 4) + buffer;
    }
};

} // namespace farfield::testing
