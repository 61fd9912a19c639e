//! Heating a running world, and taking its temperature.

use anyhow::Result;
use glam::UVec3;
use zandbak_compute::{Code, HeatEdit, Reading};

use super::Sandbox;

impl Sandbox {
    /// Heats or cools the matter in a shape.
    pub fn heat(&mut self, edit: &HeatEdit) -> Result<()> {
        self.warm_up()?;
        let mut commands = self.gpu.commands("heat");
        let tick = self.next_tick();
        self.simulation.heat(&mut commands, edit, &tick)?;
        commands.submit()?;
        Ok(())
    }

    /// Asks for the temperature of a cell that has this code. The answer can be collected later.
    #[doc(hidden)]
    pub fn temperature(&self, cell: UVec3, code: Code) -> Result<Reading> {
        let mut commands = self.gpu.commands("take a temperature");
        let reading = self.simulation.temperature(&mut commands, cell, code, self.air());
        commands.submit()?;
        Ok(reading)
    }

    /// In °C.
    pub(super) fn air(&self) -> i32 {
        self.state.sky.air_at(self.tick())
    }

    /// Whether the air's temperature is yet to change, as the cells feel it.
    pub(super) fn is_air_changing(&self) -> bool {
        self.state.sky.swing != 0.0 || self.air() != self.simulation.air()
    }

    /// Makes ready for whatever heat may make on the next ticks.
    pub(super) fn admit_heat(&mut self) -> Result<()> {
        if self.state.sky.has_weather() || self.simulation.is_warm() {
            self.warm_up()
        } else {
            Ok(())
        }
    }

    fn warm_up(&mut self) -> Result<()> {
        loop {
            let products = self.materials.products_of_heat(self.grid.contents());
            if self.grid.contents().holds_all(products) {
                return Ok(self.gpu.attempt(|| self.simulation.warm_up())?);
            }
            self.admit(products)?;
        }
    }
}
