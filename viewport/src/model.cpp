#include "farfield/viewport/model.h"

#include "farfield/world/text.h"
#include "farfield/world/utf8_path.h"

#include <assimp/IOSystem.hpp>
#include <assimp/Importer.hpp>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

namespace farfield {
namespace {

/// A model can name materials and buffers anywhere.
class NoFiles final : public Assimp::IOSystem {
public:
    bool Exists(const char*) const override { return false; }
    char getOsSeparator() const override { return '/'; }
    Assimp::IOStream* Open(const char*, const char*) override { return nullptr; }
    void Close(Assimp::IOStream*) override {}
};

} // namespace

Status addModel(const FileChunk& file, ColouredMesh& mesh) {
    Assimp::Importer importer;
    importer.SetIOHandler(new NoFiles);
    constexpr unsigned steps =
        aiProcess_ValidateDataStructure | aiProcess_Triangulate | aiProcess_PreTransformVertices | aiProcess_GenNormals;
    const aiScene* scene =
        importer.ReadFileFromMemory(file.content.data(), file.content.size(), steps,
                                    text::lowerCase(toUtf8(file.path.extension())).substr(1).c_str());
    if (scene == nullptr) {
        return Error{toUtf8(file.path) + ": the model is damaged (" + importer.GetErrorString() + ")"};
    }
    for (const aiMesh* part : std::span(scene->mMeshes, scene->mNumMeshes)) {
        const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
        for (unsigned vertex = 0; vertex < part->mNumVertices; ++vertex) {
            const aiVector3D& position = part->mVertices[vertex];
            const aiVector3D normal = part->HasNormals() ? part->mNormals[vertex] : aiVector3D(0, 1, 0);
            if (!std::isfinite(position.SquareLength())) {
                return Error{toUtf8(file.path) + ": the model is damaged (a position is not finite)"};
            }
            mesh.vertices.push_back({{position.x, position.y, position.z}, {normal.x, normal.y, normal.z}});
        }
        for (const aiFace& face : std::span(part->mFaces, part->mNumFaces)) {
            for (unsigned corner = 0; corner < 3 && face.mNumIndices == 3; ++corner) {
                mesh.indices.push_back(first + face.mIndices[corner]);
            }
        }
    }
    return Done{};
}

} // namespace farfield
