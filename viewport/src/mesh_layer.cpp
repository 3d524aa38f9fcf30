#include "mesh_layer.h"

#include "farfield/platform/platform.h"

namespace farfield {
namespace {

constexpr double fadeMilliseconds = 350;
/// Limits the main-thread time that a frame spends creating and uploading meshes.
constexpr int meshesPerFrame = 12;
/// Each mesh is a draw call. Further cells are drawn flat, in one batch.
constexpr std::size_t maxMeshes = 700;
constexpr std::size_t maxReads = 24;

} // namespace

MeshLayer::MeshLayer(gpu::RenderRoots roots, Qt3DCore::QEntity* parent, std::function<void()> onArrival)
    : roots_(std::move(roots)), parent_(parent), onArrival_(std::move(onArrival)) {
    clock_.start();
}

MeshLayer::~MeshLayer() {
    readers_.clear();
    readers_.waitForDone();
}

void MeshLayer::clear() {
    grounds_.clear();
    shown_.clear();
    covered_.clear();
    meshes_.clear();
    read_.clear();
    pending_ = fading_ = overLimit_ = false;
}

std::vector<MeshLayer::MeshRequest> MeshLayer::requestsFor(const PreviewSnapshot& snapshot, const ViewOptions& options,
                                                           const Camera& camera) {
    const SceneData& scene = *snapshot.scene;
    const Visibility visibility(scene, options);
    std::vector<MeshRequest> requests;
    const auto add = [&](MeshRequest request) {
        if (request.lod != 0 && scene.meshes[request.address.grouping] != nullptr &&
            visibility.shows(request.address) &&
            request.lod <= std::ssize(scene.world->groupings[request.address.grouping].lods)) {
            const Vec3 away =
                scene.grids[request.address.grouping].bounds(request.address.cell).centre() - camera.target;
            request.distance = away.x * away.x + away.z * away.z;
            requests.push_back(request);
        }
    };
    for (const CellView& cell : snapshot.states->cells) {
        add({cell.address, cell.shownLod, &cell});
    }
    overLimit_ = requests.size() > maxMeshes;
    for (const UnusedSet& set : snapshot.states->unusedSets) {
        if (set.kind != UnusedSet::Kind::cancelled && !overLimit_) {
            add({set.address, set.lod, nullptr, set.kind == UnusedSet::Kind::marked});
        }
    }
    const auto last = requests.begin() + static_cast<std::ptrdiff_t>(std::min(requests.size(), maxMeshes));
    std::partial_sort(requests.begin(), last, requests.end(), [](const MeshRequest& a, const MeshRequest& b) {
        return std::tuple(a.cell == nullptr, a.distance, a.lod) < std::tuple(b.cell == nullptr, b.distance, b.lod);
    });
    requests.erase(last, requests.end());
    if (overLimit_) { // from afar, a patch of meshes among flat cells would only look odd
        const Bounds first = scene.grids[scene.mainGrouping].bounds(EndlessCell{});
        requests.resize(first.size().x / camera.metresPerPixel(camera.target) < 14 ? 0 : requests.size());
    }
    return requests;
}

void MeshLayer::startReading(const Content& content) {
    if (reading_.size() >= maxReads || !reading_.insert(content).second) {
        return;
    }
    readers_.start([this, content] {
        platform::lowerThreadPriority();
        Cancellation never;
        const Result<MeshStore::Shared> chunk =
            std::get<0>(content)->read(std::get<1>(content), std::get<2>(content), never);
        QMetaObject::invokeMethod(
            &receiver_,
            [this, content, chunk = chunk ? *chunk : nullptr] {
                reading_.erase(content);
                read_[content] = chunk;
                pending_ = true;
                onArrival_();
            },
            Qt::QueuedConnection);
    });
}

MeshLayer::Mesh* MeshLayer::meshFor(const SceneData& scene, const MeshRequest& request, int& budget) {
    const std::shared_ptr<MeshStore>& store = scene.meshes[request.address.grouping];
    const Key key{store.get(), request.lod, request.address.cell};
    if (const auto found = meshes_.find(key); found != meshes_.end()) {
        return &found->second;
    }
    const GridCell cell = scene.grids[request.address.grouping].gridCell(request.address.cell);
    MeshStore::Shared chunk = store->find(request.lod, cell);
    if (chunk != nullptr ? chunk->mesh.indices.empty() : read_.contains({store, request.lod, cell})) {
        read_[{store, request.lod, cell}] = nullptr;
        covered_.erase(request.address); // it has no mesh, so it is drawn as a box
    } else if (chunk == nullptr) {
        startReading({store, request.lod, cell});
    } else if (budget-- <= 0) {
        pending_ = true;
    } else {
        return &meshes_.try_emplace(key, store, std::move(chunk), roots_, parent_).first->second;
    }
    return nullptr;
}

bool MeshLayer::sync(const PreviewSnapshot& snapshot, const ViewOptions& options, const Camera& camera) {
    const SceneData& scene = *snapshot.scene;
    for (auto& [key, mesh] : meshes_) {
        mesh.role = Mesh::Role::unused;
    }
    const std::map<CellAddress, Mesh*> before = std::exchange(shown_, {});

    covered_.clear();
    pending_ = false;
    int budget = meshesPerFrame;
    for (const MeshRequest& request : requestsFor(snapshot, options, camera)) {
        const Grid& grid = scene.grids[request.address.grouping];
        const Bounds bounds = grid.bounds(request.address.cell);
        const bool occupied = !covered_.insert(request.address).second;
        const bool unseen = request.cell == nullptr && (occupied || !options.marks);
        if (unseen &&
            !meshes_.contains({scene.meshes[request.address.grouping].get(), request.lod, request.address.cell})) {
            continue;
        }
        Mesh* mesh = meshFor(scene, request, budget);
        if (const auto old = before.find(request.address);
            mesh == nullptr && request.cell != nullptr && old != before.end() && old->second->bounds == bounds) {
            mesh = old->second;
        }
        if (mesh == nullptr || mesh->role != Mesh::Role::unused) {
            continue;
        }
        using enum Mesh::Role;
        mesh->role = request.cell != nullptr ? shown : unseen ? hidden : request.marked ? markedGhost : ghost;
        mesh->bounds = bounds;
        mesh->isRepeat = grid.isRepeat(request.address.cell);
        mesh->tint = request.cell != nullptr ? colourOf(*request.cell, options.colourBy) : lodColour(request.lod);
        mesh->shownSince =
            request.cell != nullptr ? std::optional(mesh->shownSince.value_or(clock_.elapsed())) : std::nullopt;
        if (request.cell != nullptr) {
            shown_[request.address] = mesh;
        }
    }
    const bool changed = shown_ != before;
    std::erase_if(meshes_, [](const auto& entry) { return entry.second.role == Mesh::Role::unused; });
    std::erase_if(read_, [&](const auto& entry) {
        const bool current =
            std::find(scene.meshes.begin(), scene.meshes.end(), std::get<0>(entry.first)) != scene.meshes.end();
        return !current || (entry.second != nullptr && !pending_);
    });

    underObjects_ = scene.hasObjects;
    grounds_.clear();
    for (int grouping = 0; grouping < std::ssize(scene.grids); ++grouping) {
        grounds_.emplace_back(scene.grids[grouping], scene.floor(grouping));
    }
    for (const auto& [address, mesh] : shown_) {
        if (mesh->store->hasField()) {
            grounds_[address.grouping].add(address.cell, *mesh->chunk);
        }
    }
    return changed;
}

void MeshLayer::applyMaterials(const Vec3& origin, const ViewOptions& options) {
    const bool tinted = options.colourBy != ColourBy::nothing;
    // Objects show their LODs themselves, and a strong tint would only muddy the ground between them.
    const float usual = options.colourBy != ColourBy::lod ? 0.6F : underObjects_ ? 0.08F : 0.23F;
    fading_ = false;
    for (auto& [key, mesh] : meshes_) {
        if (mesh.role == Mesh::Role::shown) {
            const auto flash = static_cast<float>(std::max(
                0.0, 1 - static_cast<double>(clock_.elapsed() - mesh.shownSince.value_or(0)) / fadeMilliseconds));
            fading_ = fading_ || flash > 0;
            mesh.entity.show(mesh.bounds.min - origin,
                             {mesh.tint, tinted ? usual + 0.4F * flash : 0, options.outlines ? 0.6F : 0,
                              tinted && mesh.isRepeat ? 0.18F : 0});
        } else if (mesh.role == Mesh::Role::hidden) {
            mesh.entity.hide();
        } else {
            mesh.entity.show(mesh.bounds.min - origin,
                             {mesh.tint, 1, 0.35F, 0.7F, mesh.role == Mesh::Role::markedGhost ? 0.25F : 0});
        }
    }
}

} // namespace farfield
