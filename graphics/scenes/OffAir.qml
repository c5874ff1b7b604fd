// Scenes that are built before they air, a few milliseconds at a time, as preparer.py directs.
pragma Singleton
import QtQuick

QtObject {
    // Whether anything is prepared at all. If not, everything is built and painted when it is shown.
    property bool active: false
    // The invisible parent of the scenes.
    property Item holder
    // A preparation is one scene, with the paintings that wait to be loaded and the tweens that wait to start.
    readonly property var preparations: new Map()
    // The preparations that are being worked on.
    property var focus: []
    // The one whose scene is partly built. Qt must be left to finish it, even if it is no longer wanted.
    property var unfinished: null
    // The one that owns whatever is created at this moment.
    property var building: null
    // The slot in which a scene is being created, if that slot is not visible.
    property Item hiddenSlot: null
    // Covered paintings in scenes that are on air.
    readonly property var hidden: ({
            "waiting": new Set()
        })

    signal postponed

    function postpone(painting: Item): void {
        hidden.waiting.add(painting);
        postponed();
    }

    function keyOf(styleVersion: int, layer: var): string {
        return JSON.stringify([styleVersion, layer]);
    }

    // Scenes are pairs of a style's version and a layer.
    function workOn(scenes: var): void {
        focus = scenes.map(([styleVersion, layer]) => {
            const key = keyOf(styleVersion, layer);
            if (!preparations.has(key))
                preparations.set(key, {
                    "styleVersion": styleVersion,
                    "layer": layer,
                    "scene": null,
                    "begun": false,
                    "aired": false,
                    "waiting": new Set(),
                    "tweens": new Set()
                });
            return preparations.get(key);
        });
    }

    function discard(): void {
        preparations.forEach(preparation => preparation.scene?.destroy());
        preparations.clear();
    }

    // Returns whether there is a scene to go on building. If so, `pauseBuilding` must follow.
    function resumeBuilding(): bool {
        if (!unfinished && (unfinished = focus.find(each => !each.begun) ?? null))
            begin(unfinished);
        building = unfinished;
        return building !== null;
    }

    function pauseBuilding(): void {
        building = null;
        if (unfinished.incubator?.status === Component.Loading)
            return;
        const scene = unfinished.incubator?.object ?? null;
        if (preparations.get(keyOf(unfinished.styleVersion, unfinished.layer)) === unfinished)
            unfinished.scene = scene;
        else
            scene?.destroy();
        unfinished.incubator = null;
        unfinished = null;
    }

    function begin(preparation: var): void {
        preparation.begun = true;
        preparation.incubator = Scenes.component(preparation.layer.scene).incubateObject(holder, {
            "box": preparation.layer.box,
            "model": preparation.layer.model
        });
    }

    function waiting(withHidden: bool): var {
        const owners = withHidden ? focus.concat([hidden]) : focus;
        return owners.reduce((all, owner) => all.concat(Array.from(owner.waiting)), []);
    }

    function waitingAddresses(withHidden: bool): var {
        return waiting(withHidden).map(painting => painting.address);
    }

    // Loads those that wait for one of these addresses, until the time is up. Others may then wait, as sizes become known.
    function load(addresses: var, milliseconds: int): void {
        const painted = new Set(addresses), end = Date.now() + milliseconds;
        for (const painting of waiting(true)) {
            if (painted.has(painting.address))
                painting.load();
            if (Date.now() > end)
                return;
        }
    }

    // Puts a layer's scene on air in `slot`, complete, and returns it. Null if it has not been built.
    function take(layer: var, slot: Item): var {
        const key = keyOf(Show.styleVersion, layer), preparation = preparations.get(key);
        if (building || !preparation?.scene)
            return null;
        preparations.delete(key);
        preparation.aired = true;
        preparation.scene.parent = slot;
        Array.from(preparation.waiting).forEach(painting => painting.load());
        Array.from(preparation.tweens).forEach(tween => tween.begin());
        preparation.tweens.clear();
        return preparation.scene;
    }
}
