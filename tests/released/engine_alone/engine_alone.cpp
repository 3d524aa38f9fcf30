// A host that defines its world in code, and so needs no file and no other library.
#include <farfield/streaming/engine.h>

#include <iostream>

// NOLINTNEXTLINE(bugprone-exception-escape): an error here should end the test
int main() {
    using namespace farfield;
    World world;
    world.groupings.push_back({.name = "land", .grid = {.rows = {8, 100}, .columns = {8, 100}}, .lods = {{}}});
    world.blueprints.push_back({.name = "near", .rings = {1}});
    Engine engine = std::move(*Engine::create(world));
    const PlayerId hero = *engine.addPlayer({"hero", {450, 0, 450}, {{"land", "near"}}});
    for (Time now{0}; !engine.surroundingsReady(hero); now += std::chrono::milliseconds(16)) {
        for (const Event& event : engine.update(now).events) {
            if (event.kind == EventKind::load) {
                engine.finishLoad(event.set);
            }
        }
    }
    std::cout << engine.statistics().loads << " loads\n";
}
