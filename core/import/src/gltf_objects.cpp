// The nodes and GPU instances of a glTF file's default scene, as objects.
#include "affine.h"
#include "farfield/formats/values.h"
#include "farfield/world/limits.h"
#include "gltf_parts.h"

namespace farfield {
namespace {

constexpr std::size_t mostExtras = 32;

Vec3 vectorAt(const std::vector<double>& values, std::size_t at, const Vec3& usual = {}) {
    return values.empty() ? usual : Vec3{values[at], values[at + 1], values[at + 2]};
}

Affine transformAt(const std::vector<double>& translations, const std::vector<double>& rotations,
                   const std::vector<double>& scales, std::size_t index) {
    const Vec3 axis = vectorAt(rotations, 4 * index);
    return Affine::of(vectorAt(translations, 3 * index),
                      {axis.x, axis.y, axis.z, rotations.empty() ? 1 : rotations[4 * index + 3]},
                      vectorAt(scales, 3 * index, {1, 1, 1}));
}

Affine transformOf(const tinygltf::Node& node) {
    const std::vector<double>& matrix = node.matrix;
    return matrix.empty()
               ? transformAt(node.translation, node.rotation, node.scale, 0)
               : Affine{{vectorAt(matrix, 0), vectorAt(matrix, 4), vectorAt(matrix, 8)}, vectorAt(matrix, 12)};
}

Vec3 rounded(const Vec3& v, double steps) {
    return {withoutNoise(v.x, steps), withoutNoise(v.y, steps), withoutNoise(v.z, steps)};
}

class GltfObjects {
public:
    GltfObjects(const GltfFile& file, Level& level)
        : file_(file),
          model_(file.model),
          level_(level),
          table_(*level.objects),
          nameOfMesh_(model_.meshes.size(), -1) {
        for (const tinygltf::Mesh& mesh : model_.meshes) {
            meshBounds_.push_back(boundsOf(file, mesh));
        }
        table_.columns.emplace_back("node");
    }

    Status run() {
        Status status = placeNodes();
        std::vector<std::string> names;
        names.reserve(model_.nodes.size());
        for (const tinygltf::Node& node : model_.nodes) {
            names.push_back(node.mesh >= 0 ? node.name : "");
        }
        names = distinctNames(std::move(names));
        for (std::size_t node = 0; status && node < placed_.size(); ++node) {
            if (const std::optional<Affine>& transform = placed_[node]; transform && model_.nodes[node].mesh >= 0) {
                status = addNode(node, *transform, names[node]);
                status = status ? status : Error{text::join("nodes[", node, "]: ", status.error().message)};
            }
        }
        if (unreadInstances_ > 0) {
            const std::string cause = text::join("the GPU instances of ", counted(unreadInstances_, "node"),
                                                 " are left out, as their buffer is absent or compressed");
            level_.warnings.push_back(cause);
            status = status && table_.size() == 0 ? Error{cause} : status;
        }
        if (sheared_ > 0) {
            level_.warnings.push_back(text::join("a rotation and a scale only come close to the shear of ",
                                                 counted(sheared_, "object"), "; positions and bounds are exact"));
        }
        return status;
    }

private:
    std::vector<int> roots() const {
        if (!model_.scenes.empty()) {
            return model_.scenes[std::max(model_.defaultScene, 0)].nodes;
        }
        std::set<int> children;
        for (const tinygltf::Node& node : model_.nodes) {
            children.insert(node.children.begin(), node.children.end());
        }
        std::vector<int> result;
        for (int node = 0; node < std::ssize(model_.nodes); ++node) {
            if (!children.contains(node)) {
                result.push_back(node);
            }
        }
        return result;
    }

    /// It keeps its own stack, since a chain of nodes can be of any length.
    Status placeNodes() {
        placed_.resize(model_.nodes.size());
        std::vector<std::pair<int, Affine>> waiting;
        for (const int root : roots()) {
            waiting.emplace_back(root, Affine{});
        }
        while (!waiting.empty()) {
            const auto [node, parent] = waiting.back();
            waiting.pop_back();
            if (placed_[node]) {
                return Error{text::join("nodes[", node, "] is in the scene twice, or is its own ancestor")};
            }
            const Affine& transform = placed_[node].emplace(parent * transformOf(model_.nodes[node]));
            for (const int child : model_.nodes[node].children) {
                waiting.emplace_back(child, transform);
            }
        }
        return Done{};
    }

    Status addNode(std::size_t node, const Affine& transform, const std::string& id) {
        const tinygltf::Value& attributes =
            memberOf(extensionOf(model_.nodes[node].extensions, "EXT_mesh_gpu_instancing"), "attributes");
        std::array<std::vector<double>, 3> values;
        std::optional<std::size_t> count;
        for (std::size_t part = 0; part < values.size(); ++part) {
            const char* key = std::array{"TRANSLATION", "ROTATION", "SCALE"}[part];
            if (!attributes.Has(key)) {
                continue;
            }
            const int accessor = indexIn(attributes.Get(key), model_.accessors.size());
            if (accessor < 0 || count.value_or(model_.accessors[accessor].count) != model_.accessors[accessor].count) {
                return Error{text::join("its instances' ", key, " is not an accessor as long as the others")};
            }
            if (!file_.canRead(accessor)) {
                ++unreadInstances_;
                return Done{};
            }
            Result<std::vector<double>> read = file_.read(accessor, part == 1 ? 4 : 3);
            if (!read) {
                return read.error();
            }
            values[part] = std::move(*read);
            count = model_.accessors[accessor].count;
        }
        Status status = count ? Done{} : add(node, transform, id);
        for (std::size_t instance = 0; status && instance < count.value_or(0); ++instance) {
            status = add(node, transform * transformAt(values[0], values[1], values[2], instance),
                         text::join(id, "/", instance));
        }
        return status;
    }

    Status add(std::size_t node, const Affine& transform, const std::string& id) {
        const int mesh = model_.nodes[node].mesh;
        const std::optional<Bounds>& own = meshBounds_[mesh];
        const Bounds bounds = transform.around(own.value_or(Bounds{}));
        const Affine::Parts parts = transform.parts();
        if (!limits::allows(transform.origin) || !limits::allows(bounds.min) || !limits::allows(bounds.max) ||
            !limits::allows(bounds.size()) || !(length(parts.scale) <= 1e6)) {
            return Error{"it lies beyond 10^12 m, or its scale is beyond 10^6"};
        }
        const std::size_t row = table_.size();
        if (row >= limits::objects) {
            return Error{"a level has at most 20 million objects"};
        }
        if (nameOfMesh_[mesh] < 0) {
            nameOfMesh_[mesh] = static_cast<int>(table_.assetNames.size());
            table_.assetNames.push_back({level_.assets->assets[mesh].name});
        }
        constexpr Vec3 blank{ObjectTable::blank, ObjectTable::blank, ObjectTable::blank};
        table_.assets.push_back(nameOfMesh_[mesh]);
        table_.positions.push_back(rounded(transform.origin, 1e5));
        table_.rotations.push_back(parts.rotation);
        table_.scales.push_back(rounded(parts.scale, length(parts.scale) < 0.1 ? 1e12 : 1e6));
        table_.bounds.push_back(own ? Bounds{rounded(bounds.min, 1e5), rounded(bounds.max, 1e5)}
                                    : Bounds{blank, blank});
        table_.ids.set(row, id);
        table_.columns[0].set(row, std::to_string(node));
        addExtras(row, model_.nodes[node].extras);
        sheared_ += parts.sheared ? 1 : 0;
        return Done{};
    }

    /// Blender's custom properties and Godot's metadata. Those with plain values become columns.
    void addExtras(std::size_t row, const tinygltf::Value& extras) {
        for (const std::string& key : extras.IsObject() ? extras.Keys() : std::vector<std::string>()) {
            const tinygltf::Value& value = extras.Get(key);
            const std::string cell = value.IsString()   ? value.Get<std::string>()
                                     : value.IsBool()   ? (value.Get<bool>() ? "true" : "false")
                                     : value.IsNumber() ? formatNumber(value.GetNumberAsDouble())
                                                        : "";
            if (TextColumn* column = cell.empty() ? nullptr : columnFor(key);
                column != nullptr && (*column)[row].empty()) {
                column->set(row, onOneLine(cell));
            }
        }
    }

    TextColumn* columnFor(const std::string& key) {
        std::string name = text::lowerCase(key);
        if (name == "tag") {
            return &table_.tags;
        }
        std::ranges::replace_if(
            name, [](char letter) { return static_cast<unsigned char>(letter) <= '/' || letter == '['; }, '_');
        name.insert(0, "extras_"); // or it could be taken for one of the table's own
        const auto found = std::ranges::find(table_.columns, name, &TextColumn::name);
        return found != table_.columns.end()         ? &*found
               : table_.columns.size() <= mostExtras ? &table_.columns.emplace_back(name)
                                                     : nullptr;
    }

    const GltfFile& file_;
    const tinygltf::Model& model_;
    Level& level_;
    ObjectTable& table_;
    std::vector<int> nameOfMesh_;
    std::vector<std::optional<Bounds>> meshBounds_;
    /// The transform of each node that is in the scene.
    std::vector<std::optional<Affine>> placed_;
    std::size_t unreadInstances_ = 0;
    std::size_t sheared_ = 0;
};

} // namespace

Status addGltfObjects(const GltfFile& file, Level& level) {
    return GltfObjects(file, level).run();
}

} // namespace farfield
