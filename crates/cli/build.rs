//! Embeds the web bundle and the templates, so that an installed `trefoil` needs neither Node nor
//! the checkout.

fn main() -> trefoil_driver::Result<()> {
    trefoil_driver::embed::templates()?;
    trefoil_driver::embed::bundle()
}
