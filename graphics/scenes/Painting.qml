// An image that art/provider.py paints. On air it is painted at once. Off air it waits for preparer.py.
import QtQuick

Image {
    id: painting

    // Null for no image.
    property var request: null
    // An item that hides it. Until that is visible it may wait too, even in a scene that is on air.
    property Item cover: null
    readonly property bool covered: cover !== null && !cover.visible
    // Set last, so that nothing is painted at a size that it only passes through.
    property int styleVersion: 0
    property var preparation: null
    readonly property string address: request && styleVersion ? Show.art(request, styleVersion) : ""

    function load(): void {
        stopWaiting();
        source = address;
    }

    function stopWaiting(): void {
        preparation?.waiting.delete(painting);
        OffAir.hidden.waiting.delete(painting);
    }

    cache: false
    onAddressChanged: {
        if (address && preparation && !preparation.aired)
            preparation.waiting.add(painting);
        else if (address && cover && !cover.visible && OffAir.active)
            OffAir.postpone(painting);
        else
            load();
    }
    onCoveredChanged: if (!covered && OffAir.hidden.waiting.has(painting))
        load()
    Component.onCompleted: {
        preparation = OffAir.building;
        if (OffAir.hiddenSlot && !cover)
            cover = OffAir.hiddenSlot;
        styleVersion = preparation?.styleVersion ?? Show.styleVersion;
    }
    Component.onDestruction: stopWaiting()
}
