#pragma once

#include "farfield/world/result.h"
#include "farfield/world/space.h"

#include <tiny_gltf.h>

#include <filesystem>
#include <optional>

namespace farfield {

/// A .gltf or .glb file whose indices have all been checked. An error here is only the cause, without the file's name.
///
/// tinygltf gets the file without its buffers and images, as it would load them all, and fail if one is absent. They
/// are read here, a range at a time.
class GltfFile {
public:
    /// The bytes of a buffer or an image: in `data`, or else a range of a file.
    struct Blob {
        /// Its decoded URI. Empty if it is embedded.
        std::string uri;
        std::filesystem::path file;
        std::uint64_t offset = 0;
        std::uint64_t length = 0;
        std::vector<unsigned char> data;
        bool present = false;
    };
    struct Image {
        std::string name;
        Blob blob;
        /// The buffer view that holds it in place of `blob`, or -1.
        int view = -1;
    };

    static Result<GltfFile> open(const std::filesystem::path& path);

    /// Whether an accessor's values can be read: its buffer is present, and is not compressed.
    bool canRead(int accessor) const;
    /// An accessor's values, with normalised integers scaled. `canRead` must be true.
    Result<std::vector<double>> read(int accessor, int components) const;
    /// The bounds of an accessor of positions, from its `min` and `max` or else its values. Nullopt if it has neither.
    std::optional<Bounds> boundsOf(int accessor) const;
    Bytes bytesOf(int accessor) const;

    /// The size of an image's file, or nullopt if it is absent.
    std::optional<Bytes> sizeOf(const Image& image) const;
    /// The first `most` bytes of an image's file. Empty if it cannot be read.
    std::string read(const Image& image, std::uint64_t most) const;
    /// The image that a texture shows, or -1.
    int imageOf(int texture) const;

    tinygltf::Model model;
    std::vector<Blob> buffers;
    std::vector<Image> images;

private:
    bool canReadView(int view) const;
    Result<std::string> readView(int view, std::uint64_t offset, std::uint64_t length) const;
    Result<std::vector<double>> readValues(int view, std::uint64_t offset, std::size_t count, int components,
                                           int componentType) const;
};

/// A member of an extension's object, or an empty value.
const tinygltf::Value& memberOf(const tinygltf::Value& object, const std::string& key);
const tinygltf::Value& extensionOf(const tinygltf::ExtensionMap& extensions, const std::string& name);
/// The value as an index into a list of `count` items, or -1.
int indexIn(const tinygltf::Value& value, std::size_t count);

} // namespace farfield
