#include "crowd.h"

#include <OgreCamera.h>
#include <OgreDefaultHardwareBufferManager.h>
#include <OgreGrid2DPageStrategy.h>
#include <OgreLogManager.h>
#include <OgreMaterialManager.h>
#include <OgrePageManager.h>
#include <OgrePagedWorld.h>
#include <OgrePagedWorldSection.h>
#include <OgreRoot.h>
#include <OgreSceneManager.h>
#include <OgreSceneNode.h>

namespace farfield::benchmarks {
namespace {

class EmptyPages final : public Ogre::PageProvider {
public:
    bool prepareProceduralPage(Ogre::Page*, Ogre::PagedWorldSection*) override { return true; }
    bool loadProceduralPage(Ogre::Page*, Ogre::PagedWorldSection*) override { return true; }
    bool unloadProceduralPage(Ogre::Page*, Ogre::PagedWorldSection*) override { return true; }
    bool unprepareProceduralPage(Ogre::Page*, Ogre::PagedWorldSection*) override { return true; }
};

class SynchronousSection final : public Ogre::PagedWorldSection {
public:
    using PagedWorldSection::PagedWorldSection;

    void loadPage(Ogre::PageID page, bool) override { PagedWorldSection::loadPage(page, true); }

    Fingerprint loaded(Ogre::Grid2DPageStrategyData& grid) const {
        Fingerprint result;
        for (const auto& [id, page] : mPages) {
            Ogre::int32 column = 0;
            Ogre::int32 row = 0;
            grid.calculateCell(id, &column, &row);
            result.add(row, column, 1);
        }
        return result;
    }
};

/// Ogre's Grid2DPageStrategy without a window, for one camera, which is what it was made for.
void ogrePeer(benchmark::State& state) {
    Ogre::LogManager logs;
    logs.createLog("", true, false, true);
    Ogre::DefaultHardwareBufferManager buffers;
    Ogre::Root root("", "", "");
    Ogre::MaterialManager::getSingleton().initialise();
    Ogre::SceneManager* scene = root.createSceneManager();
    Ogre::Camera* camera = scene->createCamera("player");
    Ogre::SceneNode* node = scene->getRootSceneNode()->createChildSceneNode();
    node->attachObject(camera);

    EmptyPages provider;
    Ogre::PageManager pages;
    pages.setPageProvider(&provider);
    SynchronousSection section("land", pages.createWorld(), scene);
    section.setStrategy("Grid2D");
    auto& grid = *static_cast<Ogre::Grid2DPageStrategyData*>(section.getStrategyData());
    grid.setMode(Ogre::G2D_X_Y);
    grid.setOrigin({cellSize / 2, cellSize / 2, 0}); // the centre of cell 0
    grid.setCellSize(cellSize);
    grid.setLoadRadius(radius * cellSize);
    grid.setHoldRadius(radius * cellSize);

    Crowd crowd(1, 512);
    Crowd::Walker& walker = crowd.walkers.front();
    const auto frame = [&] {
        node->setPosition(static_cast<float>(walker.x), static_cast<float>(walker.z), 0);
        section.frameStart(0);
        section.notifyCamera(camera);
        root._fireFrameRenderingQueued(); // counts the frame, which is what lets pages expire
        section.frameEnd(0);
    };
    frame();
    while (state.KeepRunning()) {
        crowd.advance(walker);
        frame();
    }
    // Pages linger for a few frames, and a float may round the camera over a boundary.
    walker = {(walker.column() + 0.5) * cellSize, (walker.row() + 0.5) * cellSize};
    for (int lingering = 0; lingering < 10; ++lingering) {
        frame();
    }
    crowd.check(state, section.loaded(grid));
}

BENCHMARK(ogrePeer)->Name("ogre/1")->Unit(benchmark::kMicrosecond);

} // namespace
} // namespace farfield::benchmarks
