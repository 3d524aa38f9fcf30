// Reads a glTF file's accessors and images.
#include "farfield/world/text.h"
#include "farfield/world/utf8_path.h"
#include "gltf_file.h"

#include <cstring>
#include <fstream>

namespace farfield {
namespace {

/// An accessor without a buffer view costs its file nothing, however long it claims to be.
constexpr std::size_t longestSparseAccessor = std::size_t{1} << 20;

Result<std::string> readBlob(const GltfFile::Blob& blob, std::uint64_t offset, std::uint64_t length) {
    if (offset + length > blob.length) {
        return Error{"it lies outside its buffer"};
    }
    if (blob.file.empty()) {
        return std::string(reinterpret_cast<const char*>(blob.data.data()) + offset, length);
    }
    std::string bytes(length, '\0');
    std::ifstream stream(blob.file, std::ios::binary);
    stream.seekg(static_cast<std::streamoff>(blob.offset + offset));
    if (!stream.read(bytes.data(), std::ssize(bytes))) {
        return Error{"cannot read " + text::quote(toUtf8(blob.file.filename()))};
    }
    return bytes;
}

template <class T>
double valueAt(const char* bytes) {
    T value;
    std::memcpy(&value, bytes, sizeof(value));
    return value;
}

struct ComponentType {
    /// 0 for a type that glTF does not have.
    std::size_t size = 0;
    /// The value that stands for 1 in a normalised accessor.
    double one = 1;
    double (*read)(const char*) = nullptr;
};

ComponentType componentTypeOf(int code) {
    switch (code) {
    case TINYGLTF_COMPONENT_TYPE_BYTE:
        return {1, 127, valueAt<std::int8_t>};
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
        return {1, 255, valueAt<std::uint8_t>};
    case TINYGLTF_COMPONENT_TYPE_SHORT:
        return {2, 32'767, valueAt<std::int16_t>};
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
        return {2, 65'535, valueAt<std::uint16_t>};
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
        return {4, 1, valueAt<std::uint32_t>};
    case TINYGLTF_COMPONENT_TYPE_FLOAT:
        return {4, 1, valueAt<float>};
    default:
        return {};
    }
}

double normalised(double value, const tinygltf::Accessor& accessor) {
    const double one = componentTypeOf(accessor.componentType).one;
    return accessor.normalized && one > 1 ? std::max(value / one, -1.0) : value;
}

} // namespace

const tinygltf::Value& memberOf(const tinygltf::Value& object, const std::string& key) {
    static const tinygltf::Value none;
    return object.IsObject() && object.Has(key) ? object.Get(key) : none;
}

const tinygltf::Value& extensionOf(const tinygltf::ExtensionMap& extensions, const std::string& name) {
    static const tinygltf::Value none;
    const auto found = extensions.find(name);
    return found != extensions.end() ? found->second : none;
}

int indexIn(const tinygltf::Value& value, std::size_t count) {
    return value.IsInt() && static_cast<std::size_t>(value.GetNumberAsInt()) < count ? value.GetNumberAsInt() : -1;
}

bool GltfFile::canReadView(int view) const {
    if (static_cast<std::size_t>(view) >= model.bufferViews.size()) {
        return false;
    }
    const tinygltf::BufferView& found = model.bufferViews[view];
    return static_cast<std::size_t>(found.buffer) < buffers.size() && buffers[found.buffer].present;
}

bool GltfFile::canRead(int accessor) const {
    const tinygltf::Accessor& found = model.accessors[accessor];
    const auto& sparse = found.sparse;
    return (found.bufferView < 0 || canReadView(found.bufferView)) &&
           (!sparse.isSparse || (canReadView(sparse.indices.bufferView) && canReadView(sparse.values.bufferView)));
}

Result<std::string> GltfFile::readView(int view, std::uint64_t offset, std::uint64_t length) const {
    const tinygltf::BufferView& found = model.bufferViews[view];
    if (offset > found.byteLength || length > found.byteLength - offset) {
        return Error{"it lies outside its buffer view"};
    }
    return readBlob(buffers[found.buffer], found.byteOffset + offset, length);
}

Result<std::vector<double>> GltfFile::readValues(int view, std::uint64_t offset, std::size_t count, int components,
                                                 int componentType) const {
    const ComponentType type = componentTypeOf(componentType);
    const std::size_t element = type.size * components;
    const std::size_t stride = std::max(model.bufferViews[view].byteStride, element);
    if (type.size == 0 || count == 0 || count > model.bufferViews[view].byteLength) {
        return Error{"its component type or its count is wrong"};
    }
    const Result<std::string> bytes = readView(view, offset, (count - 1) * stride + element);
    if (!bytes) {
        return bytes.error();
    }
    std::vector<double> values(count * components);
    for (std::size_t index = 0; index < values.size(); ++index) {
        values[index] = type.read(bytes->data() + index / components * stride + index % components * type.size);
    }
    return values;
}

Result<std::vector<double>> GltfFile::read(int accessor, int components) const {
    const tinygltf::Accessor& found = model.accessors[accessor];
    const auto fault = [accessor](const std::string& cause) {
        return Error{text::join("accessors[", accessor, "] is damaged: ", cause)};
    };
    if (tinygltf::GetNumComponentsInType(found.type) != components ||
        (found.bufferView < 0 && found.count > longestSparseAccessor)) {
        return fault("its type or its count does not suit its use");
    }
    Result<std::vector<double>> values =
        found.bufferView < 0
            ? std::vector<double>(found.count * components)
            : readValues(found.bufferView, found.byteOffset, found.count, components, found.componentType);
    if (const auto& sparse = found.sparse; values && sparse.isSparse) {
        const auto indices = readValues(sparse.indices.bufferView, sparse.indices.byteOffset, sparse.count, 1,
                                        sparse.indices.componentType);
        const auto changed = readValues(sparse.values.bufferView, sparse.values.byteOffset, sparse.count, components,
                                        found.componentType);
        for (int item = 0; item < sparse.count; ++item) {
            if (!indices || !changed ||
                !((*indices)[item] >= 0 && (*indices)[item] < static_cast<double>(found.count))) {
                return fault("its sparse values lie outside it or their buffer");
            }
            std::copy_n(changed->begin() + std::ptrdiff_t{item} * components, components,
                        values->begin() + static_cast<std::ptrdiff_t>((*indices)[item]) * components);
        }
    }
    if (!values) {
        return fault(values.error().message);
    }
    for (double& value : *values) {
        if (!std::isfinite(value)) {
            return fault("a value is not finite");
        }
        value = found.normalized ? normalised(value, found) : value;
    }
    return values;
}

std::optional<Bounds> GltfFile::boundsOf(int accessor) const {
    const tinygltf::Accessor& found = model.accessors[accessor];
    std::vector<double> points;
    if (found.minValues.size() == 3 && found.maxValues.size() == 3) {
        for (const std::vector<double>* corner : {&found.minValues, &found.maxValues}) {
            for (const double value : *corner) {
                points.push_back(normalised(value, found));
            }
        }
    } else if (auto values = canRead(accessor) ? read(accessor, 3) : Error{}) {
        points = std::move(*values);
    }
    if (points.empty()) {
        return std::nullopt;
    }
    Bounds bounds{{points[0], points[1], points[2]}, {points[0], points[1], points[2]}};
    for (std::size_t index = 0; index < points.size(); ++index) {
        const int axis = static_cast<int>(index % 3);
        bounds.min[axis] = std::min(bounds.min[axis], points[index]);
        bounds.max[axis] = std::max(bounds.max[axis], points[index]);
    }
    return bounds;
}

Bytes GltfFile::bytesOf(int accessor) const {
    const tinygltf::Accessor& found = model.accessors[accessor];
    return found.count * componentTypeOf(found.componentType).size *
           std::max(tinygltf::GetNumComponentsInType(found.type), 0);
}

std::optional<Bytes> GltfFile::sizeOf(const Image& image) const {
    if (image.view >= 0) {
        return canReadView(image.view) ? std::optional(model.bufferViews[image.view].byteLength) : std::nullopt;
    }
    return image.blob.present ? std::optional(image.blob.length) : std::nullopt;
}

std::string GltfFile::read(const Image& image, std::uint64_t most) const {
    const std::uint64_t length = std::min(most, sizeOf(image).value_or(0));
    Result<std::string> bytes = length == 0       ? Error{}
                                : image.view >= 0 ? readView(image.view, 0, length)
                                                  : readBlob(image.blob, 0, length);
    return bytes ? std::move(*bytes) : std::string();
}

int GltfFile::imageOf(int texture) const {
    if (static_cast<std::size_t>(texture) >= model.textures.size()) {
        return -1;
    }
    // A game loads the KTX2, DDS or WebP image that an extension names, and not the fallback as well.
    for (const auto& [name, extension] : model.textures[texture].extensions) {
        if (const int image = indexIn(memberOf(extension, "source"), images.size()); image >= 0) {
            return image;
        }
    }
    return model.textures[texture].source;
}

} // namespace farfield
