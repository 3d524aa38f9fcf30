// Opens a glTF file: its container, the checks that tinygltf does not make, and where its buffers and images are.
#include "gltf_file.h"

#include "farfield/formats/encoding.h"
#include "farfield/formats/files.h"
#include "farfield/world/text.h"
#include "farfield/world/utf8_path.h"

#include <nlohmann/json.hpp>
#include <utf8.h>

#include <charconv>
#include <cstring>

namespace farfield {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;

constexpr std::size_t largestJson = std::size_t{1} << 30;
/// Printing and parsing JSON values recurses.
constexpr int deepestJson = 64;

struct Container {
    std::string json;
    /// The binary chunk of a .glb.
    GltfFile::Blob binary;
};

std::uint64_t wordAt(std::string_view bytes, std::size_t at) {
    std::uint32_t word = 0;
    if (at + sizeof(word) <= bytes.size()) {
        std::memcpy(&word, bytes.data() + at, sizeof(word));
    }
    return word;
}

Result<Container> readContainer(const fs::path& path) {
    std::string bytes;
    const auto isBinary = [&bytes] { return bytes.starts_with("glTF"); };
    const Status read = readBlocks(path, [&](std::string_view block) {
        bytes += block;
        return bytes.size() <= largestJson && (!isBinary() || bytes.size() < 28 + wordAt(bytes, 12));
    });
    if (!read || bytes.size() > largestJson) {
        return !read ? read.error() : Error{"the scene has more than 1 GiB of JSON; export it with separate buffers"};
    }
    if (bytes.starts_with("version https://git-lfs")) {
        return Error{"this is a Git LFS pointer, and not the scene; run 'git lfs pull'"};
    }
    if (!isBinary()) {
        Result<std::string> text = decodeText(std::move(bytes));
        return text ? Result(Container{std::move(*text)}) : text.error();
    }
    std::error_code error;
    const std::uint64_t fileSize = fs::file_size(path, error);
    const std::uint64_t jsonEnd = 20 + wordAt(bytes, 12);
    if (error || bytes.size() < jsonEnd || fileSize < wordAt(bytes, 8)) {
        return Error{"the file is cut short"};
    }
    if (wordAt(bytes, 4) != 2 || bytes.compare(16, 4, "JSON") != 0) {
        return Error{"this is not a binary glTF of version 2"};
    }
    Container container{bytes.substr(20, jsonEnd - 20)};
    if (wordAt(bytes, jsonEnd + 4) == 0x004E'4942 && jsonEnd + 8 + wordAt(bytes, jsonEnd) <= fileSize) {
        container.binary = {.file = path, .offset = jsonEnd + 8, .length = wordAt(bytes, jsonEnd), .present = true};
    }
    return container;
}

bool isDeeperThan(const Json& value, int depth) {
    return value.is_structured() && (depth == 0 || std::any_of(value.begin(), value.end(), [depth](const Json& item) {
                                         return isDeeperThan(item, depth - 1);
                                     }));
}

/// tinygltf takes a value of the wrong type as absent, and checks few indices. Either would misplace an object.
class ShapeCheck {
public:
    explicit ShapeCheck(const Json& root) : root_(root) {}

    std::optional<Error> run() {
        index(root_, "scene", "scenes");
        each(root_, "scenes", [&](const Json& scene) { indices(scene, "nodes", "nodes"); });
        each(root_, "nodes", [&](const Json& node) {
            index(node, "mesh", "meshes");
            indices(node, "children", "nodes");
            numbers(node, "translation", 3);
            numbers(node, "rotation", 4);
            numbers(node, "scale", 3);
            numbers(node, "matrix", 16);
        });
        each(root_, "meshes", [&](const Json& mesh) {
            each(mesh, "primitives", [&](const Json& primitive) {
                require(primitive.contains("attributes") && primitive["attributes"].is_object(), "attributes",
                        "is missing");
                indices(primitive, "attributes", "accessors");
                index(primitive, "indices", "accessors");
                index(primitive, "material", "materials");
            });
        });
        each(root_, "materials", [](const Json&) {});
        each(root_, "accessors", [&](const Json& accessor) {
            index(accessor, "bufferView", "bufferViews");
            sizes(accessor, {"byteOffset", "count"});
        });
        each(root_, "bufferViews", [&](const Json& view) {
            index(view, "buffer", "buffers");
            sizes(view, {"byteOffset", "byteLength", "byteStride"});
        });
        each(root_, "buffers", [&](const Json& buffer) { sizes(buffer, {"byteLength"}); });
        each(root_, "images", [&](const Json& image) { index(image, "bufferView", "bufferViews"); });
        each(root_, "textures", [&](const Json& texture) { index(texture, "source", "images"); });
        return fault_;
    }

private:
    void require(bool holds, std::string_view key, std::string_view cause) {
        if (!holds && !fault_) {
            std::string where;
            for (const auto& [list, at] : path_) {
                where += text::join(list, "[", at, "].");
            }
            fault_ = Error{text::join(where, key, " ", cause)};
        }
    }

    template <class Check>
    void each(const Json& parent, const char* key, const Check& check) {
        const auto list = parent.find(key);
        if (list == parent.end()) {
            return;
        }
        require(list->is_array() &&
                    std::all_of(list->begin(), list->end(), [](const Json& item) { return item.is_object(); }),
                key, "must be a list of objects");
        for (std::size_t at = 0; !fault_ && at < list->size(); ++at) {
            path_.emplace_back(key, at);
            check((*list)[at]);
            path_.pop_back();
        }
    }

    void indexValue(const Json& value, const char* key, const char* list) {
        const auto items = root_.find(list);
        if (!value.is_number_unsigned() || items == root_.end() || value.get<std::uint64_t>() >= items->size()) {
            require(false, key,
                    text::join("has ", text::quote(value.dump()), ", which is not one of the file's ", list));
        }
    }
    void index(const Json& parent, const char* key, const char* list) {
        if (const auto value = parent.find(key); value != parent.end()) {
            indexValue(*value, key, list);
        }
    }
    void indices(const Json& parent, const char* key, const char* list) {
        if (const auto values = parent.find(key); values != parent.end()) {
            require(values->is_array() || std::string_view(key) == "attributes", key, "must be a list");
            for (const Json& value : *values) {
                indexValue(value, key, list);
            }
        }
    }
    void numbers(const Json& parent, const char* key, std::size_t count) {
        const auto values = parent.find(key);
        if (values != parent.end() &&
            !(values->is_array() && values->size() == count &&
              std::all_of(values->begin(), values->end(), [](const Json& item) { return item.is_number(); }))) {
            require(false, key, text::join("must be ", count, " numbers"));
        }
    }
    void sizes(const Json& parent, std::initializer_list<const char*> keys) {
        for (const char* key : keys) {
            const auto value = parent.find(key);
            require(value == parent.end() || (value->is_number_unsigned() && value->get<std::uint64_t>() >> 33 == 0),
                    key, "must be a whole number from 0 to 2^33");
        }
    }

    const Json& root_;
    std::vector<std::pair<const char*, std::size_t>> path_;
    std::optional<Error> fault_;
};

std::string percentDecoded(std::string_view uri) {
    std::string result;
    for (std::size_t at = 0; at < uri.size(); ++at) {
        unsigned char letter = 0;
        const char* digits = uri.data() + at + 1;
        if (uri[at] == '%' && at + 2 < uri.size() &&
            std::from_chars(digits, digits + 2, letter, 16).ptr == digits + 2) {
            result += static_cast<char>(letter);
            at += 2;
        } else {
            result += uri[at] == '\\' ? '/' : uri[at];
        }
    }
    return utf8::is_valid(result) ? result : std::string(uri);
}

std::string textIn(const Json& object, const char* key) {
    const auto value = object.find(key);
    return value != object.end() && value->is_string() ? value->get<std::string>() : "";
}

/// Only data URIs and local files are read. An address counts as absent.
GltfFile::Blob locate(const std::string& uri, const fs::path& folder) {
    GltfFile::Blob blob;
    if (uri.starts_with("data:")) {
        std::string type;
        const std::size_t start = uri.find(";base64,");
        blob.present =
            start != std::string::npos &&
            tinygltf::DecodeDataURI(&blob.data, type, "data:application/octet-stream" + uri.substr(start), 0, false);
        blob.length = blob.data.size();
    } else if (blob.uri = percentDecoded(uri);
               !blob.uri.starts_with("//") && blob.uri.find("://") == std::string::npos) {
        std::error_code error;
        blob.file = folder / pathFromUtf8(blob.uri);
        blob.length = fs::file_size(blob.file, error);
        blob.present = !error;
    }
    return blob;
}

void takeBlobs(Json& root, const Container& container, const fs::path& folder, GltfFile& file) {
    for (const Json& buffer : root["buffers"]) {
        const std::string uri = textIn(buffer, "uri");
        GltfFile::Blob blob = uri.empty() && file.buffers.empty() ? container.binary : locate(uri, folder);
        blob.present = blob.present && blob.length >= buffer.value("byteLength", std::uint64_t{0});
        file.buffers.push_back(std::move(blob));
    }
    for (const Json& image : root["images"]) {
        file.images.push_back(
            {textIn(image, "name"), locate(textIn(image, "uri"), folder), image.value("bufferView", -1)});
    }
    for (const char* key :
         {"buffers", "images", "animations", "skins", "cameras", "samplers", "extensions", "extras"}) {
        root.erase(key);
    }
    // tinygltf cuts whole numbers to 32 bits, and an id may have more.
    for (Json& node : root["nodes"]) {
        if (const auto extras = node.find("extras"); extras != node.end() && extras->is_object()) {
            for (Json& value : *extras) {
                value = value.is_number_integer() ? Json(value.dump()) : value;
            }
        }
    }
    // Draco's accessors have no view, which tinygltf refuses. They get one of a buffer that does not exist.
    Json& views = root["bufferViews"];
    for (Json& accessor : root["accessors"]) {
        if (!accessor.contains("bufferView") && !accessor.contains("sparse")) {
            accessor["bufferView"] = views.size();
        }
    }
    views.push_back({{"buffer", file.buffers.size()}, {"byteLength", 1U}});
}

/// The JSON that tinygltf is to read.
Result<std::string> prepareJson(const fs::path& path, GltfFile& file) {
    const Result<Container> container = readContainer(path);
    if (!container) {
        return container.error();
    }
    Json root;
    try {
        root = Json::parse(container->json);
    } catch (const Json::exception& error) {
        const std::string_view cause = error.what();
        return Error{text::join("this is not valid JSON: ", cause.substr(cause.find("] ") + 2, 200))};
    }
    if (!root.contains("asset") || !textIn(root["asset"], "version").starts_with("2.")) {
        return Error{"this is not a glTF file of version 2"};
    }
    if (isDeeperThan(root, deepestJson)) {
        return Error{text::join("its JSON nests more than ", deepestJson, " deep")};
    }
    if (const std::optional<Error> fault = ShapeCheck(root).run()) {
        return *fault;
    }
    takeBlobs(root, *container, path.parent_path(), file);
    return root.dump();
}

} // namespace

Result<GltfFile> GltfFile::open(const fs::path& path) {
    GltfFile file;
    const Result<std::string> json = prepareJson(path, file);
    if (!json) {
        return json.error();
    }
    std::string error;
    std::string warning;
    if (!tinygltf::TinyGLTF().LoadASCIIFromString(&file.model, &error, &warning, json->data(),
                                                  static_cast<unsigned>(json->size()), "")) {
        return Error{"the scene is damaged: " + error.substr(0, error.find('\n'))};
    }
    return file;
}

} // namespace farfield
