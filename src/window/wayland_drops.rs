//! Files that are dropped on the window under Wayland, which winit does not report.

use std::ffi::OsString;
use std::io::Read;
use std::os::unix::ffi::OsStringExt;
use std::path::PathBuf;

use anyhow::Result;
use smithay_client_toolkit::data_device_manager::DataDeviceManagerState as Manager;
use smithay_client_toolkit::data_device_manager::data_device::{DataDeviceData, DataDeviceHandler};
use smithay_client_toolkit::data_device_manager::data_offer::{DataOfferHandler, DragOffer};
use smithay_client_toolkit::reexports::client::backend::Backend;
use smithay_client_toolkit::reexports::client::globals::{GlobalListContents, registry_queue_init};
use smithay_client_toolkit::reexports::client::protocol::wl_data_device::WlDataDevice;
use smithay_client_toolkit::reexports::client::protocol::wl_data_device_manager::DndAction;
use smithay_client_toolkit::reexports::client::protocol::wl_registry::{self, WlRegistry};
use smithay_client_toolkit::reexports::client::protocol::wl_seat::WlSeat;
use smithay_client_toolkit::reexports::client::protocol::wl_surface::WlSurface;
use smithay_client_toolkit::reexports::client::{
    Connection, Dispatch, Proxy, QueueHandle, delegate_noop,
};
use winit::event_loop::OwnedDisplayHandle;
use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};

const URI_LIST: &str = "text/uri-list";
const MOST_LIST_BYTES: u64 = 1 << 20;

struct Receiver(Box<dyn Fn(PathBuf) + Send>);

type Queue = QueueHandle<Receiver>;

/// From now on, another thread gives each dropped file to `receive`. Off Wayland it does nothing.
pub fn listen(
    display: OwnedDisplayHandle,
    receive: impl Fn(PathBuf) + Send + 'static,
) -> Result<()> {
    let RawDisplayHandle::Wayland(raw) = display.display_handle()?.as_raw() else { return Ok(()) };
    // SAFETY: `display` keeps the connection open, and the thread drops it last.
    let backend = unsafe { Backend::from_foreign_display(raw.display.as_ptr().cast()) };
    let (globals, mut queue) = registry_queue_init(&Connection::from_backend(backend))?;
    let seat: WlSeat = globals.bind(&queue.handle(), 1..=1, ())?;
    let device = Manager::bind(&globals, &queue.handle())?.get_data_device(&queue.handle(), &seat);
    std::thread::spawn(move || {
        let mut receiver = Receiver(Box::new(receive));
        while queue.blocking_dispatch(&mut receiver).is_ok() {}
        drop((device, queue, display));
    });
    Ok(())
}

/// What is being dragged over the window, if that is files.
fn files_offered(device: &WlDataDevice) -> Option<DragOffer> {
    let offer = device.data::<DataDeviceData>()?.drag_offer()?;
    offer.with_mime_types(|kinds| kinds.iter().any(|kind| kind == URI_LIST)).then_some(offer)
}

fn read_list(connection: &Connection, offer: &DragOffer) -> Result<String> {
    let (pipe, mut list) = (offer.receive(URI_LIST.into())?, String::new());
    connection.flush()?;
    pipe.take(MOST_LIST_BYTES).read_to_string(&mut list)?;
    Ok(list)
}

/// The path of a URI such as `file://host/a%20b.vox`.
fn path_of(uri: &str) -> Option<PathBuf> {
    let place = uri.strip_prefix("file://")?;
    let bytes = percent_encoding::percent_decode_str(&place[place.find('/')?..]);
    Some(OsString::from_vec(bytes.collect()).into())
}

impl DataDeviceHandler for Receiver {
    fn enter(
        &mut self,
        _: &Connection,
        _: &Queue,
        device: &WlDataDevice,
        _: f64,
        _: f64,
        _: &WlSurface,
    ) {
        if let Some(offer) = files_offered(device) {
            offer.accept_mime_type(offer.serial, Some(URI_LIST.into()));
            offer.set_actions(DndAction::Copy, DndAction::Copy);
        }
    }

    fn drop_performed(&mut self, connection: &Connection, _: &Queue, device: &WlDataDevice) {
        let Some(offer) = files_offered(device) else { return };
        if let Ok(list) = read_list(connection, &offer) {
            list.lines().filter_map(path_of).for_each(&self.0);
            offer.finish();
        }
        offer.destroy();
    }

    fn leave(&mut self, _: &Connection, _: &Queue, _: &WlDataDevice) {}
    fn motion(&mut self, _: &Connection, _: &Queue, _: &WlDataDevice, _: f64, _: f64) {}
    fn selection(&mut self, _: &Connection, _: &Queue, _: &WlDataDevice) {}
}

impl DataOfferHandler for Receiver {
    fn source_actions(&mut self, _: &Connection, _: &Queue, _: &mut DragOffer, _: DndAction) {}
    fn selected_action(&mut self, _: &Connection, _: &Queue, _: &mut DragOffer, _: DndAction) {}
}

impl Dispatch<WlRegistry, GlobalListContents> for Receiver {
    fn event(
        _: &mut Self,
        _: &WlRegistry,
        _: wl_registry::Event,
        _: &GlobalListContents,
        _: &Connection,
        _: &Queue,
    ) {
    }
}

delegate_noop!(Receiver: ignore WlSeat);
smithay_client_toolkit::delegate_dispatch2!(Receiver);
