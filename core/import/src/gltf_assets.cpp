// A glTF file's meshes, materials and images as assets, and what each needs.
#include "farfield/world/limits.h"
#include "gltf_parts.h"
#include "image_facts.h"

namespace farfield {
namespace {

/// A material's constants take about this much. Its images are assets of their own.
constexpr Bytes materialBytes = 256;
/// A JPEG file's size can come after its thumbnail and its colour profile.
constexpr std::uint64_t imageHeaderBytes = 1U << 20;

template <class Item>
std::vector<std::string> namesOf(const std::vector<Item>& items) {
    std::vector<std::string> names;
    names.reserve(items.size());
    for (const Item& item : items) {
        names.push_back(item.name);
    }
    return distinctNames(std::move(names));
}

/// In every extension, the key of a reference to a texture ends in "Texture".
void findTextures(const tinygltf::Value& value, std::size_t count, std::set<int>& textures) {
    for (const std::string& key : value.IsObject() ? value.Keys() : std::vector<std::string>()) {
        if (key.ends_with("Texture")) {
            textures.insert(indexIn(memberOf(value.Get(key), "index"), count));
        }
    }
}

class GltfAssets {
public:
    GltfAssets(const GltfFile& file, Level& level) : file_(file), level_(level), table_(*level.assets) {}

    void run() {
        const std::vector<std::string> meshNames = namesOf(file_.model.meshes);
        for (std::size_t mesh = 0; mesh < meshNames.size(); ++mesh) {
            addMesh(meshNames[mesh], file_.model.meshes[mesh]);
        }
        for (const std::string& name : namesOf(file_.model.materials)) {
            add("material", {.name = name, .bytes = materialBytes});
        }
        addImages();
        for (std::size_t material = 0; material < file_.model.materials.size(); ++material) {
            linkMaterial(material);
        }
        level_.assetColumns = {std::move(kinds_), std::move(notes_)};
    }

private:
    void add(std::string_view kind, Asset asset, const std::string& note = {}, bool unknownBytes = false) {
        kinds_.set(table_.assets.size(), kind);
        notes_.set(table_.assets.size(), note);
        asset.name = text::join(kind, "/", asset.name);
        table_.names.push_back({asset.name});
        table_.assets.push_back(std::move(asset));
        level_.unknownBytes.push_back(unknownBytes);
    }

    void addMesh(const std::string& name, const tinygltf::Mesh& mesh) {
        std::set<int> accessors; // primitives often share their vertices
        std::set<int> materials;
        for (const tinygltf::Primitive& primitive : mesh.primitives) {
            materials.insert(primitive.material);
            accessors.insert(primitive.indices);
            for (const auto& attribute : primitive.attributes) {
                accessors.insert(attribute.second);
            }
            for (const auto& target : primitive.targets) {
                for (const auto& attribute : target) {
                    accessors.insert(attribute.second);
                }
            }
        }
        Asset asset{.name = name};
        for (const int accessor : accessors) {
            if (static_cast<std::size_t>(accessor) < file_.model.accessors.size()) {
                asset.bytes = std::min(asset.bytes + file_.bytesOf(accessor), limits::bytesPerSet);
            }
        }
        const Vec3 sides = boundsOf(file_, mesh).value_or(Bounds{}).size();
        if (const double size = withoutNoise(std::max({sides.x, sides.y, sides.z}));
            size > 0 && size <= limits::position) {
            asset.size = size;
        }
        materials.erase(-1);
        for (const int material : materials) {
            table_.needs.emplace_back(table_.assets.size(), file_.model.meshes.size() + material);
        }
        add("mesh", std::move(asset));
    }

    /// Images with the same path are one asset.
    void addImages() {
        std::map<std::string, std::size_t> byPath;
        std::vector<const GltfFile::Image*> distinct;
        std::vector<std::string> names;
        for (const GltfFile::Image& image : file_.images) {
            const std::string path = toUtf8(pathFromUtf8(image.blob.uri).lexically_normal());
            const std::size_t index =
                path.empty() ? distinct.size() : byPath.emplace(path, distinct.size()).first->second;
            assetOfImage_.push_back(table_.assets.size() + index);
            if (index == distinct.size()) {
                distinct.push_back(&image);
                names.push_back(path.empty() ? image.name : path);
            }
        }
        names = distinctNames(std::move(names));
        std::vector<std::string> unknown;
        for (std::size_t index = 0; index < distinct.size(); ++index) {
            Asset asset{.name = names[index], .diskBytes = file_.sizeOf(*distinct[index])};
            const std::optional<ImageSize> size = imageSizeOf(file_.read(*distinct[index], imageHeaderBytes));
            asset.bytes = size ? size->estimatedBytes() : 0;
            const std::string note =
                size              ? text::join("bytes estimated from ", size->width, " by ", size->height, " pixels")
                : asset.diskBytes ? "its format is unknown"
                                  : "its file is absent";
            if (!size) {
                unknown.push_back(names[index]);
            }
            add("image", std::move(asset), note, !size);
        }
        if (unknown.size() < distinct.size()) {
            level_.warnings.push_back(
                text::join("the bytes of ", counted(distinct.size() - unknown.size(), "image"),
                           " are an estimate from the pixels, with mipmaps; your game's formats may take less"));
        }
        if (!unknown.empty()) {
            level_.warnings.push_back(text::join(
                "the bytes of ", counted(unknown.size(), "image"),
                " are left blank and count as 0, as the file is absent or of an unknown format; the first is ",
                text::quote(unknown.front())));
        }
    }

    void linkMaterial(std::size_t index) {
        const tinygltf::Material& material = file_.model.materials[index];
        std::set<int> textures{material.pbrMetallicRoughness.baseColorTexture.index,
                               material.pbrMetallicRoughness.metallicRoughnessTexture.index,
                               material.normalTexture.index, material.occlusionTexture.index,
                               material.emissiveTexture.index};
        for (const auto& extension : material.extensions) {
            findTextures(extension.second, file_.model.textures.size(), textures);
        }
        std::set<std::size_t> images;
        for (const int texture : textures) {
            if (const int image = file_.imageOf(texture); image >= 0) {
                images.insert(assetOfImage_[image]);
            }
        }
        for (const std::size_t image : images) {
            table_.needs.emplace_back(file_.model.meshes.size() + index, image);
        }
    }

    const GltfFile& file_;
    Level& level_;
    AssetTable& table_;
    TextColumn kinds_{"kind"};
    TextColumn notes_{"note"};
    std::vector<std::size_t> assetOfImage_;
};

} // namespace

std::string onOneLine(std::string name) {
    std::ranges::replace_if(name, [](char letter) { return static_cast<unsigned char>(letter) < ' '; }, ' ');
    name.erase(name.find_last_not_of(' ') + 1).erase(0, name.find_first_not_of(' '));
    return name;
}

std::vector<std::string> distinctNames(std::vector<std::string> names) {
    std::unordered_map<std::string, int> uses;
    for (std::string& name : names) {
        name = onOneLine(std::move(name));
        ++uses[name];
    }
    for (std::size_t index = 0; index < names.size(); ++index) {
        std::string& name = names[index];
        if (name.empty() || uses[name] > 1) {
            do {
                name += text::join(name.empty() ? "" : "#", index);
            } while (!uses.emplace(name, 1).second);
        }
    }
    return names;
}

std::optional<Bounds> boundsOf(const GltfFile& file, const tinygltf::Mesh& mesh) {
    std::optional<Bounds> all;
    for (const tinygltf::Primitive& primitive : mesh.primitives) {
        const auto positions = primitive.attributes.find("POSITION");
        const std::optional<Bounds> part =
            positions != primitive.attributes.end() ? file.boundsOf(positions->second) : std::nullopt;
        if (part) {
            Bounds both = all.value_or(*part);
            for (int axis = 0; axis < 3; ++axis) {
                both.min[axis] = std::min(both.min[axis], part->min[axis]);
                both.max[axis] = std::max(both.max[axis], part->max[axis]);
            }
            all = both;
        }
    }
    return all;
}

void addGltfAssets(const GltfFile& file, Level& level) {
    GltfAssets(file, level).run();
}

} // namespace farfield
